- question: At a point on the fence $g = 0$, we find $\nabla F + \alpha \nabla g = \mathbf{0}$ with $\alpha = -3$. The constraint is $g \le 0$. What follows?
  options:
    - wrong: It is the constrained minimum, since the gradients are parallel.
      why: Parallel gradients are the whole condition only for an equality. An inequality also needs $\alpha \ge 0$.
    - right: Moving into the feasible region lowers $F$.
      why: Both gradients point outwards, so a step inwards goes downhill.
    - wrong: The problem has no feasible point.
      why: This point has $g = 0$, and is itself feasible.
- question: A solver stops with a primal objective of 7.2 and a dual objective of 6.9, both at feasible points. What do we know about the primal minimum?
  options:
    - right: It lies between 6.9 and 7.2.
      why: Every feasible dual value is a lower bound, and every feasible primal value an upper bound.
    - wrong: It is 7.05.
      why: The two objectives need not approach the optimum at the same rate.
    - wrong: It may be below 6.9, because the solver has not converged.
      why: Weak duality holds for all feasible multipliers, however poor.
- question: Where does the constraint $\sum_i \alpha_i y_i = 0$ come from?
  options:
    - wrong: From assuming classes of equal size
      why: It holds for any sizes. The examples of a small class carry more weight each.
    - wrong: From the slack variables
      why: They give the cap $\alpha_i \le C$. The hard margin has the equality too.
    - right: From the unpenalised bias
      why: The Lagrangian is linear in $b$, and has no finite minimum unless that slope is zero.
- question: We fit an SVM to 500 examples with 10,000 features. How many unknowns has the dual problem?
  options:
    - wrong: 10,001
      why: Those are the weights and the bias of the primal.
    - right: '500'
      why: There is one multiplier for each example, whatever the number of features.
    - wrong: As many as there are support vectors
      why: We learn which examples those are only by solving for all the multipliers.
- question: At the optimum, an example has $\alpha_i = C$. What can we say about it?
  options:
    - wrong: It is misclassified.
      why: It may be, but correctly classified examples inside the band are capped too.
    - wrong: Its signed score is strictly below 1.
      why: That is usual, but a capped example can also lie exactly on the edge of the band.
    - wrong: Its signed score is exactly 1.
      why: Only a free multiplier guarantees that.
    - right: Its signed score is at most 1.
      why: That is all that the KKT conditions promise.
- question: Can an example lie exactly on the edge of the band and have $\alpha_i = 0$?
  options:
    - right: Yes, if the other examples hold the edge there without it.
      why: A fence may touch the ball without pushing. Complementary slackness allows both factors to be zero.
    - wrong: No, every example on the edge is a support vector.
      why: A free support vector is on the edge, but the converse can fail.
    - wrong: Only when the classes overlap.
      why: It happens with a hard margin too, as for $(2, 1)$ when $(0, 0)$ is negative and $(2, 0)$ and $(2, 1)$ are positive.
- question: A fitted SVM has some free support vectors. We add a training example to which it gives a signed score of 0.6, and refit. What should we expect?
  options:
    - wrong: No change, because it is already classified correctly
      why: With a zero multiplier it would need a signed score of at least 1.
    - right: The old multipliers, with a zero for the newcomer, are no longer optimal.
      why: It lies inside the band, so it breaks its KKT condition. The free support vectors leave the bias no room to put that right.
    - wrong: The newcomer is sure to get the multiplier $C$.
      why: The boundary may move until it lies on the edge of the band, with a free multiplier.
- question: Which examples satisfy $b = y_i - \mathbf{w}^\top \boldsymbol{\phi}_i$ for certain?
  options:
    - wrong: All the support vectors
      why: A capped one misses it by its slack.
    - wrong: All the correctly classified examples
      why: The equation says that the signed score is exactly 1, not merely positive.
    - right: Those with $0 < \alpha_i < C$
      why: They alone must lie on the edge of the band.
- question: Why does SMO move two coefficients at once, and not one?
  options:
    - right: Their sum must stay at zero.
      why: One alone cannot move without breaking the equality constraint.
    - wrong: It needs one example from each class.
      why: A pair from the same class is allowed, and passes weight from one to the other.
    - wrong: With one, it could be trapped in a local maximum of the objective.
      why: The objective is concave, and every local maximum is a global one.
- question: During a run of SMO, the primal objective rises in one step. What does that show?
  options:
    - wrong: The step was too long, and needs a smaller learning rate.
      why: SMO has no learning rate. Each step is the best feasible one for its pair.
    - right: Nothing is wrong.
      why: SMO raises the dual objective. The primal value of the current classifier may wander before the two meet.
    - wrong: Weak duality has been broken.
      why: Weak duality says only that the primal stays at or above the dual.
- question: Two classes in the plane overlap heavily. We fit a linear SVM to ten times as many examples. Roughly what happens to the number of support vectors?
  options:
    - wrong: It stays near three, which is enough to fix a line.
      why: That is typical of the free ones. The capped ones are extra.
    - wrong: It falls, because the boundary is better known.
      why: However well it is known, a fixed share of the examples lies on its wrong side.
    - right: It grows tenfold.
      why: Every example inside the band or misclassified is a support vector, and their share settles to a constant.
- question: Which change to all the feature vectors is sure to leave the optimal multipliers as they were, for the same $C$?
  options:
    - wrong: Standardising each feature
      why: That reweights the terms of every inner product, and so changes the problem.
    - wrong: Doubling them
      why: The Gram matrix is multiplied by four, which has the same effect on the boundary as multiplying $C$ by four.
    - wrong: Any invertible linear map, as for LDA
      why: The margin is a Euclidean distance, which most linear maps distort.
    - right: Rotating them about the origin
      why: A rotation keeps every inner product, and the dual sees nothing else.
