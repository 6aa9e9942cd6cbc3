- question: We raise the degree of a polynomial kernel on 784 pixels from 2 to 5. What happens to the work of computing one kernel value?
  options:
    - wrong: It grows with the number of monomials, by a factor of millions.
      why: That is the cost of the explicit features, which the kernel never builds.
    - right: It hardly changes.
      why: Nearly all the work is one inner product of length 784. Only the final power differs.
    - wrong: It grows by a factor of about 5/2.
      why: The inner product is computed once, not once for each factor.
- question: Can an SVM with the kernel $1 + (x x')^2$ separate the point $x = -1$ from the point $x = 1$?
  options:
    - right: No, because its features are only 1 and $x^2$.
      why: The two points have the same features. The kernel $(x x' + 1)^2$ would include $x$ itself.
    - wrong: Yes, because it holds every monomial up to degree 2.
      why: That needs the 1 inside the power.
    - wrong: No, because it is not a valid kernel.
      why: It is a sum of two kernels, and so is valid.
- question: A symmetric similarity gives a matrix with only positive entries on our training set, and one negative eigenvalue, far larger in size than rounding error. What follows?
  options:
    - wrong: It is a kernel, because the entries are positive.
      why: The signs of the entries decide nothing. The linear kernel has negative ones.
    - wrong: Nothing, until we have tried other sets of points.
      why: Many sets cannot prove that a function is a kernel, but one can refute it.
    - right: No feature map has these inner products.
      why: The eigenvector would give a combination of feature vectors with a negative squared length.
- question: If $\kappa_1$ and $\kappa_2$ are kernels, which of these may fail to be one?
  options:
    - wrong: $\kappa_1 + 3\kappa_2$
      why: Scale the second list of features by $\sqrt{3}$, and append it to the first.
    - wrong: $\kappa_1 \kappa_2$
      why: Its features are all the products of one feature from each.
    - wrong: $\exp(\kappa_1)$
      why: Its series is a sum of powers of $\kappa_1$ with positive coefficients.
    - right: $\kappa_1 - \kappa_2$
      why: It can give a point a negative inner product with itself.
- question: A Gaussian SVM has no training errors, a high validation error, and almost every example as a support vector. What should we try first?
  options:
    - wrong: A larger $\gamma$, to widen the kernel
      why: A larger $\gamma$ narrows it, since $\gamma = 1 / (2\sigma^2)$.
    - right: A smaller $\gamma$
      why: These are the signs of bumps too narrow to reach their neighbours.
    - wrong: A larger $C$
      why: The training set is fitted already, and making slack dearer will not smooth the score.
- question: A Gaussian SVM was tuned on pixels between 0 and 1. We switch to pixels between 0 and 255. Which change gives the same classifier?
  options:
    - right: Divide $\gamma$ by $255^2$.
      why: Squared distances grow by $255^2$, so this restores every kernel value.
    - wrong: Divide $\gamma$ by 255.
      why: It is $\sigma$ that scales like a distance. The parameter $\gamma$ multiplies a squared distance.
    - wrong: Divide $C$ by $255^2$.
      why: That works for the linear kernel. Here the Gram matrix would be nearly the identity, whatever $C$ is.
- question: A hard-margin Gaussian SVM separates our 500 distinct training points perfectly. What does that say about the labels?
  options:
    - wrong: They follow a smooth pattern.
      why: Coin tosses would be separated too.
    - wrong: Few of them can be wrong.
      why: A wrong label simply gets an island of its own.
    - right: Nothing at all.
      why: The Gram matrix has full rank, so every labelling is separable.
- question: What does a Gaussian SVM predict very far from all its training points?
  options:
    - wrong: The label of the nearest support vector
      why: Its bump is the largest there, but all the bumps are negligible beside the bias.
    - right: The sign of the bias
      why: Every kernel value tends to zero, and only $b$ is left.
    - wrong: Whichever side of the boundary it is on, with a score that keeps growing
      why: Linear and polynomial scores grow with distance. A sum of Gaussian bumps dies away.
- question: What must be stored in order to use a fitted Gaussian SVM?
  options:
    - wrong: The weight vector and the bias
      why: The weight vector has infinitely many entries, and is never formed.
    - wrong: The Gram matrix of the training set, the coefficients and the bias
      why: A new point needs its own kernel values, and those need the examples themselves.
    - right: The support vectors, their coefficients, $b$ and $\gamma$
      why: These are all that appear in the score.
- question: Suppose that training takes time proportional to $n^2$. With ten equal classes, which scheme trains faster?
  options:
    - right: One-against-one, by a factor of five or six
      why: Its 45 machines each cost $(n/5)^2$, which makes $1.8 n^2$ against $10 n^2$.
    - wrong: One-against-rest, by a factor of 4.5
      why: That counts the machines, but each of the ten must see all the data.
    - wrong: Neither, since both use every example
      why: A quadratic cost makes many small problems cheaper than a few large ones.
- question: Why does kernel ridge regression keep every training example, when an SVM may discard most?
  options:
    - wrong: It has no bias.
      why: Adding a bias only makes the coefficients sum to zero.
    - right: Its loss has no flat part.
      why: A coefficient is proportional to the slope of the loss at its example. The hinge is flat beyond the band, and the square only at a perfect fit.
    - wrong: It is solved by a linear system, and not by SMO.
      why: The solution belongs to the problem, whichever algorithm finds it.
- question: We shuffle the 784 pixels, in the same way for every image, and train the Gaussian SVM again. What happens to its test error?
  options:
    - wrong: It rises, because the kernel relies on neighbouring pixels being alike.
      why: The kernel's neighbours are whole images. It knows nothing of the positions of pixels.
    - wrong: It rises unless $\gamma$ is tuned again.
      why: The distances are unchanged, so the best $\gamma$ is too.
    - right: It stays the same.
      why: A distance is a sum over the pixels, in any order. That is also why the kernel cannot know about shifts.
