It is excluded, and so needs no commands.
