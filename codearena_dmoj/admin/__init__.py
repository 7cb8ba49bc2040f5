"""The curators' Django admin. It is an admin site of its own, and gives no right over a site's models.

It deletes nothing, and writes only through the functions that the commands and the API call.
"""
