"""What a command does in turn: ask, practise, sum up, and offer what comes next."""
