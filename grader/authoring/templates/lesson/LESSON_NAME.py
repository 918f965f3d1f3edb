# %% [markdown]
# # LESSON_TITLE
#
# Three friends guess the weight of a cake: 1, 2 and 9 pounds. Which one number sums up their
# guesses? Replace this opening with your own question, and the rest of this file with your lesson.
#
# **Time:** about 10 minutes. **Points:**

# %%
import numpy as np

import figures
from source_helpers import check, explain, hint, quiz, ready, start_lesson

start_lesson("LESSON_NAME")

# %% [markdown]
# ## 1. Halfway between the ends
#
# The smallest guess is 1 and the largest is 9. The point halfway between them, 5, is called the
# **midrange**.
#
# ### Exercise 1: `midrange`


# %% points=2
def midrange(x: np.ndarray) -> float:
    """Halfway between the smallest and the largest entry of x, which has shape (N,).

    Example: x = [1, 2, 9] gives 5.
    """
    # BEGIN SOLUTION
    return (x.min() + x.max()) / 2
    # END SOLUTION


# %%
guesses = np.array([1.0, 2.0, 9.0])
if ready(midrange):
    figures.guesses_and_summary(guesses, midrange(guesses))

# %% [markdown]
# The midrange lies far from all three guesses. It depends on the two ends, and on nothing else.

# %%
quiz("outlier")

# %% [markdown]
# ### Written question
#
# When is the midrange a poor summary? Give an example.

# %% [markdown] points=1
# **Mark scheme.** Half a point each:
#
# - It says that one far entry moves the midrange.
# - It gives an example.
