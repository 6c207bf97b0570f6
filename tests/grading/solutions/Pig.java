package project3; //+packaged
import project3.GVdie; //+packaged
/** A student’s Pig. */
public class Pig {
    private GVdie d1, d2;
    private int player, computer, round;
    private boolean playerUp;
    private final int GOAL = 100;

    public Pig() {
        d1 = new GVdie();
        d2 = new GVdie();
        playerUp = true;
        System.out.println("Welcome to Pig!");
    }

    public int getRoundScore() { return round; }
    public int getPlayerScore() { return player; }
    public int getComputerScore() { return computer; }
    public boolean isPlayerTurn() { return playerUp; }
    public boolean playerWon() { return player >= GOAL; }
    public boolean computerWon() { return computer >= GOAL; }
    public GVdie getDie(int num) { return num == 1 ? d1 : d2; }

    private void rollDice() {
        d2.roll(); //+backward
        d1.roll();
        d2.roll(); //-backward
        if (d1.getValue() == 1 || d2.getValue() == 1) {
            round = 0;
        } else {
            round += d1.getValue() + d2.getValue();
        }
        System.out.println("Round: " + round);
        try { Thread.sleep(1000); } catch (InterruptedException e) { } //+pauses
    }

    private boolean snakeEyes() { return d1.getValue() == 1 && d2.getValue() == 1; }

    public void playerRolls() {
        if (!playerUp || playerWon() || computerWon()) return; //+ignores
        rollDice();
        if (snakeEyes()) player = 0;
        if (round == 0) {
            System.out.println("Your score: " + player);
            playerUp = false;
        } else if (player + round >= GOAL) { //-waits
            player += round; //-waits
            round = 0; //+zeroes
            System.out.println("You win!"); //-waits
        }
    }

    public void playerHolds() {
        if (!playerUp || round == 0 || playerWon() || computerWon()) return; //+ignores
        player += round;
        round = 0;
        playerUp = false;
        System.out.println("Your score: " + player);
        if (playerWon()) System.out.println("You win!"); //+waits
    }

    private int turn(int score) {
        do {
            rollDice();
        } while (round != 0 && round < 20 && score + round < GOAL); //-rollson
        } while (round != 0 && round < 20); //+rollson
        score += round;
        round = 0;
        return snakeEyes() ? 0 : score;
    }

    public void computerTurn() {
        if (playerUp || playerWon() || computerWon()) return; //+ignores
        computer = turn(computer);
        playerUp = true;
        System.out.println("My score: " + computer);
    }

    private void playerTurn() {
        player = turn(player);
        playerUp = false;
        System.out.println("Your score: " + player);
    }

    public void restart() {
        player = 0;
        computer = 0;
        round = 0;
        playerUp = true;
    }

    public void autoGame() {
        restart();
        int turns = 0;
        while (!playerWon() && !computerWon()) {
            if (playerUp) turns += 1; //+rounds
            if (playerUp) playerTurn(); else computerTurn();
            turns += 1; //-rounds
        }
        System.out.println("Turns: " + turns);
        System.out.println(playerWon() ? "You win!" : "The computer wins."); //-terse
        System.out.println(playerWon() ? "Hurra!" : "Schade."); //+terse
        restart(); //+resets
    }
}
