- question: Why can adding the feature $x^2$ help a linear classifier that already has $x$?
  options:
    - wrong: It supplies new information about the label of each point.
      why: It is computed from $x$, so it tells us nothing that $x$ did not.
    - right: It lets a linear score change sign twice along $x$.
      why: The information is the same, but is now in a form that a linear rule can use.
    - wrong: It lowers the error of the Bayes classifier.
      why: The Bayes classifier can already use any function of $x$.
- question: Which boundary is impossible for a linear rule on $(x_1, x_2, x_1^2 + x_2^2)$?
  options:
    - wrong: A circle about the point $(3, 1)$
      why: Tilting the plane moves the centre away from the origin.
    - wrong: A straight line
      why: Give the third feature a weight of zero.
    - right: A long, thin ellipse
      why: The two squares share one weight, so the curve cannot be stretched along an axis.
- question: We train an SVM on a fixed, highly nonlinear $\boldsymbol{\phi}(\mathbf{x})$. Can the training get stuck in a poor local minimum?
  options:
    - right: No, the objective is still convex in $\mathbf{w}$ and $b$.
      why: The lifted points are constants, and the score is linear in the parameters.
    - wrong: Yes, because the score is no longer convex in $\mathbf{x}$.
      why: We minimise over the parameters. The inputs are not varied.
    - wrong: Yes, if the boundary has several separate pieces.
      why: Those pieces all come from one hyperplane in feature space.
- question: We pass the score $\mathbf{w}^\top \mathbf{x} + b$ through the logistic function, and cut at one half. What shape is the boundary?
  options:
    - wrong: An S-shaped curve
      why: The probability is S-shaped across the boundary, but the boundary itself is where the score is zero.
    - right: The same hyperplane as before
      why: The logistic function is one half exactly where its argument is zero. Only a lift of the inputs bends the boundary.
    - wrong: Two parallel hyperplanes, one on each side
      why: The logistic function is increasing, so it passes one half only once.
- question: Would the lift $(x_1, x_2, x_1 + x_2, x_1 - x_2)$ make XOR linearly separable?
  options:
    - wrong: Yes, four dimensions are enough for four clusters.
      why: The lifted points still lie in a flat, two-dimensional plane. Counting columns is not enough.
    - wrong: Yes, since the new features mix the two inputs.
      why: Stumps on them would help, because a threshold is nonlinear. A linear score on them does not.
    - right: No, every score is still linear in $x_1$ and $x_2$.
      why: A weighted sum of linear features is linear, so the possible boundaries are the same lines.
- question: Why does AdaBoost with stumps along the axes fail on XOR?
  options:
    - wrong: It needs more rounds than we gave it.
      why: Any number of rounds gives a function of $x_1$ plus a function of $x_2$.
    - wrong: A vote of linear classifiers is itself linear.
      why: Each stump is thresholded before the vote, which is how the vote could surround a disc.
    - right: Its score is a sum of functions of single coordinates.
      why: Such a sum has the same total on both diagonals of a square, and XOR needs totals of opposite sign.
- question: How many monomials of degree at most 2 do three inputs have, the constant included?
  options:
    - wrong: '7'
      why: That counts the constant, the inputs and either the squares or the cross products, but not both.
    - right: '10'
      why: There are one constant, three inputs, three squares and three cross products, or $\binom{5}{2}$ in all.
    - wrong: '13'
      why: That counts $x_1 x_2$ and $x_2 x_1$ as different features.
    - wrong: '27'
      why: That allows each input a power up to 2. The limit is on the sum of the powers.
- question: We double both the width and the height of our images. By about what factor does the number of features of degree 2 grow?
  options:
    - wrong: '4'
      why: That is the growth in the number of pixels. The features are mostly pairs of pixels.
    - wrong: '8'
      why: The count is about $d^2 / 2$, but the half is there both before and after.
    - right: '16'
      why: There are four times as many pixels, and the count grows as their square.
- question: Why do we standardise after the polynomial lift?
  options:
    - right: The monomials differ hugely in scale, and the SVM's penalty depends on scale.
      why: A feature with large values needs only a tiny weight, which costs almost nothing.
    - wrong: It allows boundaries that the raw monomials cannot represent.
      why: Shifting and scaling features leaves the set of hyperplanes unchanged. It changes which one is preferred.
    - wrong: It makes the monomials uncorrelated.
      why: It leaves every correlation as it was. High powers still resemble one another.
- question: We know that 10% of the training labels are wrong at random. A polynomial SVM has a training error of 1%. What should we suspect?
  options:
    - wrong: It has corrected most of the wrong labels.
      why: The training error is counted against those labels. Correcting them would show as errors.
    - right: It has bent its boundary to fit wrong labels.
      why: The true rule would disagree with 10% of them, so this one must agree with most of the wrong ones.
    - wrong: Its degree is still too low, since errors remain.
      why: A training error of zero is not the aim, least of all with noisy labels.
- question: With 500 examples, we go from 3,000 features to 30,000. Must training take a thousand times as long?
  options:
    - wrong: Yes, training is cubic in the dimension.
      why: That is the cost of solving a $D \times D$ system, which a solver need not do.
    - wrong: No, with explicit features the time depends on the number of examples alone.
      why: Every feature must still be computed and read, so the time grows at least in proportion to $D$.
    - right: No, about ten times is possible.
      why: The solver can work with a system of at most $500 \times 500$, and forming it takes time in proportion to $D$.
- question: After a lift to 5,000 features, our 200 training images are linearly separable. What does that tell us about the error on new images?
  options:
    - right: Next to nothing, because almost any labels would have been separable.
      why: With so many features, the lift could very probably fit tosses of a coin. We need held-out data.
    - wrong: It will be low, since the lift has found the structure of the classes.
      why: A perfect fit is evidence only if the model could have failed to fit.
    - wrong: It will be near chance, since there are more features than images.
      why: It may be good. A wide margin can generalise well even when features outnumber examples.
