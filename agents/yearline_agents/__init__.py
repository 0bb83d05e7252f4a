"""The Faust apps: one thin agent a role."""
