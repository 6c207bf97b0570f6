public class Sevens {
    private GVdie[] dice = new GVdie[6];
    private int score1, score2, rolls;
    private boolean first;
    private int aside; //+strict

    public Sevens() {
        for (int i = 0; i < 6; i++) dice[i] = new GVdie();
        first = true;
        resetDice();
    }

    public int getScore1() { return score1; }
    public int getScore2() { return score2; }
    public boolean isPlayer1turn() { return first; }
    public boolean turnOver() { return rolls >= 3; }
    public boolean gameOver() { return score1 >= 77 || score2 >= 77; }
    public GVdie getDie(int num) { return dice[num - 1]; }

    private void resetDice() {
        aside = 0; //+strict
        for (GVdie die : dice) {
            die.setHeld(false);
            die.setFrozen(false);
            die.setBlank();
        }
    }

    private int total(boolean held) {
        int sum = 0;
        for (GVdie die : dice) if (die.isHeld() == held) sum += die.getValue();
        return sum;
    }

    private int getNumHeld() {
        int held = 0;
        for (GVdie die : dice) if (die.isHeld()) held += 1;
        return held;
    }

    private void showDice() {
        for (GVdie die : dice) System.out.print(die.isHeld() ? "* " : die.getValue() + " ");
        System.out.println();
    }

    private GVdie[] pair(boolean held) {
        for (int i = 0; i < 6; i++) //-backward
        for (int i = 5; i >= 0; i--) //+backward
            for (int j = i + 1; j < 6; j++)
                if (dice[i].isHeld() == held && dice[j].isHeld() == held)
                    if (dice[i].getValue() + dice[j].getValue() == 7)
                        if ((aside >> i & 1) + (aside >> j & 1) == 0) //+strict
                        return new GVdie[] {dice[i], dice[j]};
        return null;
    }

    private void checkValidOptions() {
        if (pair(false) == null) {
            rolls = 3;
            for (GVdie die : dice) die.setFrozen(true);
        }
    }

    private boolean isValidHand() {
        return getNumHeld() == 2 * rolls && total(true) == 7 * rolls;
    }

    public void rollDice() {
        if (gameOver()) return; //+ignores
        if (rolls < 3 && isValidHand()) {
            for (int i = 0; i < 6; i++) if (!dice[i].isHeld()) dice[i].roll(); //-backward
            for (int i = 5; i >= 0; i--) if (!dice[i].isHeld()) dice[i].roll(); //+backward
            for (GVdie die : dice) die.setFrozen(die.isHeld()); //+freezes
            for (int i = 0; i < 6; i++) if (dice[i].isHeld()) aside |= 1 << i; //+strict
            rolls += 1;
            checkValidOptions(); //-literal
        }
        checkValidOptions(); //+literal
    }

    public void passDice() {
        if (gameOver() || rolls == 0) return; //+ignores
        int points = total(false); //-strict
        int points = total(false) + total(true) - 7 * Integer.bitCount(aside) / 2; //+strict
        if (pair(true) != null) points -= 7; //+strict
        if (first) score1 += points; else score2 += points;
        first = !first;
        rolls = 0;
        resetDice();
    }

    public void resetGame() {
        score1 = 0;
        score2 = 0;
        rolls = 0;
        first = true; //-keepsturn
        resetDice();
    }

    private void autoTurn() {
        while (!turnOver()) {
            rollDice();
            showDice();
            GVdie[] pair = pair(false);
            if (pair != null) for (GVdie die : pair) die.setHeld(true);
        }
        passDice();
    }

    public void autoGame() {
        resetGame(); //+resets
        while (!gameOver()) {
            System.out.println(first ? "Player 1: " + score1 : "Player 2: " + score2);
            autoTurn();
        }
        System.out.println("Game Over");
        System.out.println(score1 < 77 ? "Player 1 wins" : "Player 2 wins"); //-terse
        System.out.println(score1 < 77 ? "Sieg: A" : "Sieg: B"); //+terse
        resetGame(); //+resets
    }
}
