"""Why did the agent say that, and who got the wrong fact? Nothing here changes history or memory."""
