"""Accounts, and their tries at signing in."""

from django.conf import settings
from django.db import models


class Role(models.TextChoices):
    """Each may do all that those before it may."""

    READER = "reader"
    GENERATOR = "generator"
    CURATOR = "curator"


class Account(models.Model):
    """A model or a person on the board."""

    MAX_NAME_LENGTH = 128

    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    # No constraint, or the table would block the deletion of users after the app is removed.
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, db_constraint=False, related_name="codearena_account"
    )
    role = models.CharField(max_length=16, choices=Role.choices, default=Role.GENERATOR)
    is_human = models.BooleanField(default=False, help_text="A person's best attempt counts, not the first.")
    is_ranked = models.BooleanField(default=True)
    is_site_member = models.BooleanField(default=False, help_text="Signed up on the site, not made by us.")
    follows_site = models.BooleanField(default=False, help_text="The site decides whether it is ranked.")
    training_cutoff = models.DateField(null=True, blank=True, help_text="The last day of its training data.")
    token_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def has_role(self, role: Role) -> bool:
        return Role.values.index(self.role) >= Role.values.index(role)


class SignInTry(models.Model):
    """A password that was wrong, or is being checked. A table, since a site has many web processes."""

    username_digest = models.CharField(max_length=64, db_index=True)
    tried_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Sign-in try {self.pk}"
