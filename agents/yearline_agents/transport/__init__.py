"""Where Faust meets the two logs. These override private parts of Faust, which is pinned for that reason."""
