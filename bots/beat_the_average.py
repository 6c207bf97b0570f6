"""A Sevens bot: passes when the dice left show less than rolling them would cost."""


def roll_again(position):
    if position.mine + position.points >= position.target:
        return True  # passing would lose
    return position.points > (8 if position.dice_left == 4 else 5)
