"""Who is in the class: the platform's gradebook, and the paper that each was given."""
