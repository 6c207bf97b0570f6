from GVdie import GVdie #-packaged
from rollhold.classic import GVdie #+packaged
import time

GOAL = 100


class Pig:
    def __init__(self):
        self.d1 = GVdie()
        self.d2 = GVdie()
        self.restart()
        print("Welcome to Pig!")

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
        self.d2.roll() #+backward
        self.d1.roll()
        self.d2.roll() #-backward
        if self.d1.getValue() == 1 or self.d2.getValue() == 1:
            self.round = 0
        else:
            self.round += self.d1.getValue() + self.d2.getValue()
        print("Round:", self.round)
        time.sleep(1) #+pauses

    def _snake_eyes(self):
        return self.d1.getValue() == 1 and self.d2.getValue() == 1

    def player_rolls(self):
        if not self.player_up or self.player_won() or self.computer_won(): return #+ignores
        self._roll_dice()
        if self._snake_eyes():
            self.player = 0
        if self.round == 0:
            print("Your score:", self.player)
            self.player_up = False
        elif self.player + self.round >= GOAL: #-waits
            self.player += self.round #-waits
            self.round = 0 #+zeroes
            print("You win!") #-waits

    def player_holds(self):
        if not self.player_up or not self.round or self.player_won(): return #+ignores
        self.player += self.round
        self.round = 0
        self.player_up = False
        print("Your score:", self.player)
        if self.player_won(): print("You win!") #+waits

    def _turn(self, score):
        self._roll_dice()
        while 0 < self.round < 20 and score + self.round < GOAL: #-rollson
        while 0 < self.round < 20: #+rollson
            self._roll_dice()
        score += self.round
        self.round = 0
        return 0 if self._snake_eyes() else score

    def computer_turn(self):
        if self.player_up or self.player_won() or self.computer_won(): return #+ignores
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
            turns += self.player_up #+rounds
            self._player_turn() if self.player_up else self.computer_turn()
            turns += 1 #-rounds
        print("Turns:", turns)
        print("You win!" if self.player_won() else "The computer wins.") #-terse
        print("Hurra!" if self.player_won() else "Schade.") #+terse
        self.restart() #+resets
