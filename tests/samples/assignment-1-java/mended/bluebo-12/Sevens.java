public class Sevens {
    private static final int LOSING_SCORE = 60;
    private static final int MOST_ROLLS = 3;

    private GVdie[] dice = new GVdie[6];
    private int score1;
    private int score2;
    private int rolls;
    private boolean player1IsUp;

    public Sevens() {
        for (int i = 0; i < dice.length; i++) {
            dice[i] = new GVdie();
        }
        resetGame();
    }

    public int getScore1() {
        return score1;
    }

    public int getScore2() {
        return score2;
    }

    public boolean isPlayer1turn() {
        return player1IsUp;
    }

    public boolean turnOver() {
        return rolls >= MOST_ROLLS;
    }

    public boolean gameOver() {
        return score1 >= LOSING_SCORE || score2 >= LOSING_SCORE;
    }

    public GVdie die(int number) {
        return dice[number - 1];
    }

    private void resetDice() {
        for (GVdie die : dice) {
            die.setBlank();
            die.setHeld(false);
            die.setFrozen(false);
        }
    }

    private int getDiceTotal() {
        return sumOf(false);
    }

    private int getNumHeld() {
        int held = 0;
        for (GVdie die : dice) {
            held += die.isHeld() ? 1 : 0;
        }
        return held;
    }

    private void freezeDice() {
        for (GVdie die : dice) {
            die.setFrozen(true);
        }
    }

    private void showDice() {
        for (GVdie die : dice) {
            System.out.print(die.isHeld() ? "* " : die.getValue() + " ");
        }
        System.out.println();
    }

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

    public void resetGame() {
        score1 = 0;
        score2 = 0;
        rolls = 0;
        player1IsUp = true;
        resetDice();
    }

    private void checkValidOptions() {
        if (findPair().length == 0) {
            rolls = MOST_ROLLS;
            freezeDice();
        }
    }

    private boolean isValidHand() {
        return getNumHeld() == 2 * rolls && sumOf(true) == 7 * rolls;
    }

    private void autoHold() {
        if (findPair().length == 0) {
            rolls = MOST_ROLLS;
        }
        for (GVdie die : findPair()) {
            die.setHeld(true);
        }
    }

    private void autoTurn() {
        while (!turnOver()) {
            rollDice();
            showDice();
            autoHold();
        }
        passDice();
    }

    public void autoGame() {
        while (!gameOver()) {
            System.out.println(player1IsUp ? "Player 1: " + score1 : "Player 2: " + score2);
            autoTurn();
        }
        System.out.println("Player 1: " + score1 + ", Player 2: " + score2);
        System.out.println(score1 < score2 ? "Player 1 wins!" : "Player 2 wins!");
    }

    private int sumOf(boolean held) {
        int sum = 0;
        for (GVdie die : dice) {
            sum += die.isHeld() == held ? die.getValue() : 0;
        }
        return sum;
    }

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
