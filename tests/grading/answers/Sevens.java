public class Sevens {
    private static final int LOSING_SCORE = 77;
    private static final int MOST_ROLLS = 3;

    private GVdie[] dice = new GVdie[6];
    private int score1;
    private int score2;
    private int rolls;
    private boolean player1IsUp;

    /** Makes the dice, and starts a game. */
    public Sevens() {
        for (int i = 0; i < dice.length; i++) {
            dice[i] = new GVdie();
        }
        resetGame();
    }

    /** Returns the first score. */
    public int getScore1() {
        return score1;
    }

    /** Returns the second score. */
    public int getScore2() {
        return score2;
    }

    /** Whether the first player is up. */
    public boolean isPlayer1turn() {
        return player1IsUp;
    }

    /** Whether no roll is left. */
    public boolean turnOver() {
        return rolls >= MOST_ROLLS;
    }

    /** Whether someone has lost. */
    public boolean gameOver() {
        return score1 >= LOSING_SCORE || score2 >= LOSING_SCORE;
    }

    /** Returns a die by its number. */
    public GVdie getDie(int number) {
        return dice[number - 1];
    }

    /** Makes all dice blank and free. */
    private void resetDice() {
        for (GVdie die : dice) {
            die.setBlank();
            die.setHeld(false);
            die.setFrozen(false);
        }
    }

    /** Adds up the free dice. */
    private int getDiceTotal() {
        return sumOf(false);
    }

    /** Counts the held dice. */
    private int getNumHeld() {
        int held = 0;
        for (GVdie die : dice) {
            held += die.isHeld() ? 1 : 0;
        }
        return held;
    }

    /** Freezes all dice. */
    private void freezeDice() {
        for (GVdie die : dice) {
            die.setFrozen(true);
        }
    }

    /** Prints the dice. */
    private void showDice() {
        for (GVdie die : dice) {
            System.out.print(die.isHeld() ? "* " : die.getValue() + " ");
        }
        System.out.println();
    }

    /** Rolls the dice. */
    public void rollDice() {
        if (!turnOver() && isValidHand()) {
            for (GVdie die : dice) {
                if (!die.isHeld()) {
                    die.roll();
                }
            }
            rolls++;
            checkValidOptions();
        }
    }

    /** Scores the free dice, and ends the turn. */
    public void passDice() {
        if (player1IsUp) {
            score1 += getDiceTotal();
        } else {
            score2 += getDiceTotal();
        }
        player1IsUp = !player1IsUp;
        rolls = 0;
        resetDice();
    }

    /** Starts a new game. */
    public void resetGame() {
        score1 = 0;
        score2 = 0;
        rolls = 0;
        player1IsUp = true;
        resetDice();
    }

    /** Ends the turn if no pair is left. */
    private void checkValidOptions() {
        if (findPair().length == 0) {
            rolls = MOST_ROLLS;
            freezeDice();
        }
    }

    /** Whether the held dice allow a roll. */
    private boolean isValidHand() {
        return getNumHeld() == 2 * rolls && sumOf(true) == 7 * rolls;
    }

    /** Holds a pair, if there is one. */
    private void autoHold() {
        if (findPair().length == 0) {
            rolls = MOST_ROLLS;
        }
        for (GVdie die : findPair()) {
            die.setHeld(true);
        }
    }

    /** Plays a whole turn. */
    private void autoTurn() {
        while (!turnOver()) {
            rollDice();
            showDice();
            autoHold();
        }
        passDice();
    }

    /** Plays a whole game. */
    public void autoGame() {
        while (!gameOver()) {
            System.out.println(player1IsUp ? "Player 1: " + score1 : "Player 2: " + score2);
            autoTurn();
        }
        System.out.println("Player 1: " + score1 + ", Player 2: " + score2);
        System.out.println(score1 < score2 ? "Player 1 wins!" : "Player 2 wins!");
    }

    /** Adds up the held dice, or the others. */
    private int sumOf(boolean held) {
        int sum = 0;
        for (GVdie die : dice) {
            sum += die.isHeld() == held ? die.getValue() : 0;
        }
        return sum;
    }

    /** Returns two free dice that make 7, if there are any. */
    private GVdie[] findPair() {
        for (GVdie one : dice) {
            for (GVdie other : dice) {
                if (!one.isHeld() && !other.isHeld() && one.getValue() + other.getValue() == 7) {
                    return new GVdie[] {one, other};
                }
            }
        }
        return new GVdie[0];
    }
}
