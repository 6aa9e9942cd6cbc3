- question: On distinct points, 1-NN has a training error of zero. What does that tell us about the data?
  options:
    - wrong: The classes do not overlap.
      why: The training error would be zero even if the labels were coin tosses.
    - right: Nothing.
      why: Every training point is its own nearest neighbour, whatever its label.
    - wrong: The training set is large enough.
      why: It is zero with two examples as well as with a million.
- question: What does $k$-NN do when $k$ equals the size of the training set?
  options:
    - right: It gives every query the commonest label.
      why: All the examples vote each time, so the position of the query plays no part.
    - wrong: It overfits as badly as it can.
      why: That happens at the other end. A larger $k$ averages more labels and makes a stiffer rule.
    - wrong: It becomes the Bayes classifier.
      why: That needs many voters that are all close to the query, so $k$ must be a small share of the whole.
- question: All five neighbours of a query belong to class 1. What is the true posterior of class 1 there?
  options:
    - wrong: Exactly 1
      why: The share is an estimate. With a posterior of 0.8, five neighbours are unanimous for class 1 a third of the time.
    - wrong: At least 0.8, since the share moves in steps of 0.2
      why: The step limits what the estimate can say, and not how wrong it can be.
    - right: Probably high, but five labels cannot pin it down
      why: The share is noisy, and it describes the places where the neighbours lie, which may be far from the query.
- question: Does $k = 5$ rule out a tied vote among ten classes?
  options:
    - wrong: Yes, because 5 is odd.
      why: That argument needs exactly two classes.
    - right: No, the votes can split two, two and one.
      why: With more than two classes we need a rule for ties at every $k$ above 1.
    - wrong: Yes, provided that no two distances are equal.
      why: Equal distances are the other kind of tie. They affect who votes, and not whether the votes balance.
- question: Which change, made to all training points and queries, can alter the predictions of the nearest-neighbour rule?
  options:
    - wrong: Dividing every feature by 255
      why: All distances shrink by one factor, and keep their order.
    - wrong: Adding 1,000 to one feature
      why: The constant cancels in every difference.
    - wrong: Rotating the feature space
      why: A rotation preserves Euclidean distances.
    - right: Doubling one feature
      why: Its squared differences then count four times as much, and other examples may become the nearest.
- question: A problem with two classes has a Bayes error of 10%. With unlimited training data, what is the error of 1-NN?
  options:
    - right: Somewhere from 10% to 18%
      why: Nothing beats the Bayes error, and the upper bound is $2 \times 0.1 \times 0.9$.
    - wrong: Zero, since every query has an identical neighbour
      why: Where classes overlap, identical features can carry different labels.
    - wrong: Always 10%
      why: One neighbour copies the noise in one label, however close it is. In general a growing vote is needed.
    - wrong: Exactly 20%
      why: Twice the Bayes error is an upper bound, and the sharper bound is lower still.
- question: We add 100 features of independent noise to a problem. What happens?
  options:
    - wrong: The Bayes error and the error of $k$-NN both rise.
      why: The Bayes classifier ignores the noise, and has all the information that it had before.
    - wrong: Nothing, provided that the features are standardised.
      why: Standardising gives each useless feature as much weight as a useful one.
    - right: Only the error of $k$-NN rises.
      why: The posterior is unchanged, but the distances now mostly measure noise.
- question: Why does $k$-NN work on MNIST, in spite of its 784 dimensions?
  options:
    - wrong: Sixty thousand images are enough to fill the space.
      why: They could not occupy even the corners of a cube in 16 dimensions.
    - right: Digits vary in far fewer ways than they have pixels.
      why: The pixels depend strongly on one another, so the images crowd into a tiny part of the space and have close neighbours.
    - wrong: The curse applies only when features have different units.
      why: It was derived for a cube, in which all the features have the same scale.
- question: How does cross-validating every $k$ from 1 to 15 compare in cost with cross-validating $k = 15$ alone?
  options:
    - wrong: It must cost about 15 times as much.
      why: Only if the search is needlessly repeated for each candidate.
    - wrong: It must cost about 8 times as much, since the average $k$ is 8.
      why: The work lies in computing the distances, and hardly depends on $k$.
    - right: It can cost about the same.
      why: The sorted list of 15 neighbours contains every shorter list.
- question: We double the number of training images. What happens to the work of a search that compares each query with all of them?
  options:
    - right: Each prediction takes twice as long.
      why: There are twice as many distances to compute. By contrast, a fitted QDA predicts at the same speed however much data it saw.
    - wrong: Fitting takes longer, but predicting does not.
      why: That describes LDA and QDA. Here fitting only stores the data, and the work is put off until a query arrives.
    - wrong: Each prediction takes four times as long.
      why: Training images are compared with the query, and not with each other.
- question: When is $\lVert \mathbf{a} \rVert^2 - 2\,\mathbf{a}^\top \mathbf{b} + \lVert \mathbf{b} \rVert^2$ least trustworthy as a squared distance?
  options:
    - wrong: When the points are far from each other
      why: The answer is then as large as the terms, and their rounding hardly matters.
    - right: When the points are close together and far from the origin
      why: Large terms nearly cancel, and leave their rounding errors behind. Centring the data helps.
    - wrong: When the vectors are not perpendicular
      why: The identity is exact at any angle, thanks to the middle term. Only rounding spoils it.
- question: One neighbour reads 97% of MNIST. We shift all the test images three pixels to the right. What should we expect?
  options:
    - wrong: No change, since the distances between test images are the same.
      why: The distances that matter are those to the training images, which have not moved.
    - wrong: Little change, since most pixels are blank before and after.
      why: Pixels that are blank in both images add nothing to the distance. It is decided by where the ink overlaps.
    - right: Many more mistakes.
      why: A shifted stroke no longer overlaps its counterpart, so the same digit can be further away than a different one.
