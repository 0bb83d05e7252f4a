"""Where revisions come from: files and Wikimedia."""
