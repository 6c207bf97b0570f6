from GVdie import GVdie
import time

GOAL = 100


class Pig:
    def __init__(self):
        self.d1 = GVdie()
        self.d2 = GVdie()
        self.restart()
        print("")

    def get_round_score(self):
        return self.round

    def get_player_score(self):
        return self.player

    def get_computer_score(self):
        return self.computer

    def is_player_turn(self):
        return self.player_up

    def player_won(self):
        return self.player >= GOAL

    def computer_won(self):
        return self.computer >= GOAL

    def get_die(self, num):
        return self.d1 if num == 1 else self.d2

    def _roll_dice(self):
        self.d1.roll()
        self.d2.roll()
        if self.d1.getValue() == 1 or self.d2.getValue() == 1:
            self.round = 0
        else:
            self.round += self.d1.getValue() + self.d2.getValue()
        print("Round:", self.round)

    def _snake_eyes(self):
        return self.d1.getValue() == 1 and self.d2.getValue() == 1

    def player_rolls(self):
        self._roll_dice()
        if self._snake_eyes():
            self.player = 0
        if self.round == 0:
            print("Your score:", self.player)
            self.player_up = False
        elif self.player + self.round >= GOAL:
            self.player += self.round
            print("You win!")

    def player_holds(self):
        self.player += self.round
        self.round = 0
        self.player_up = False
        print("Your score:", self.player)

    def _turn(self, score):
        self._roll_dice()
        while 0 < self.round < 20 and score + self.round < GOAL:
            self._roll_dice()
        score += self.round
        self.round = 0
        return 0 if self._snake_eyes() else score

    def computer_turn(self):
        self.computer = self._turn(self.computer)
        self.player_up = True
        print("My score:", self.computer)

    def _player_turn(self):
        self.player = self._turn(self.player)
        self.player_up = False
        print("Your score:", self.player)

    def restart(self):
        self.player = 0
        self.computer = 0
        self.round = 0
        self.player_up = True

    def auto_game(self):
        self.restart()
        turns = 0
        while not self.player_won() and not self.computer_won():
            self._player_turn() if self.player_up else self.computer_turn()
            turns += 1
        print("Turns:", turns)
        print("You win!" if self.player_won() else "The computer wins.")