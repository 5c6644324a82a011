"""How an answer is run, compared and explained. Nothing here knows any one exercise."""
