import numpy as np


# X has a row for each point, and y its label, 0 or 1.
# Add k or h to the arguments to use their sliders.
def rule(X, y):
    # To begin with: the class whose mean is nearer.
    mean0 = X[y == 0].mean(axis=0)
    mean1 = X[y == 1].mean(axis=0)

    def g(x):
        # One label for each row: x[:, 0] is x₁.
        far0 = np.linalg.norm(x - mean0, axis=1)
        far1 = np.linalg.norm(x - mean1, axis=1)
        return far1 < far0

    return g
