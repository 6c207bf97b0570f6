"""A Pig bot: bolder when behind, and all in once the finish is near."""


def roll_again(position):
    if max(position.mine, position.theirs) >= position.target - 25:
        return True
    return position.points < 21 + (position.theirs - position.mine) / 8
