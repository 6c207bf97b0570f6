package faked.swing;

import java.awt.Component;
import java.util.ArrayList;
import java.util.List;
import javax.swing.Icon;

/**
 * Stands in for Swing's JOptionPane. It notes each pop-up, and answers at once: Yes to a question,
 * and a name where words are asked for.
 */
public final class JOptionPane {
    /** The message of each pop-up, and its title if it has one. */
    public static final List<Object[]> SHOWN = new ArrayList<>();

    private static final String[] NAMES = {"Player 1", "Player 2"};

    private JOptionPane() {}

    public static void showMessageDialog(Component parent, Object message) {
        show(message);
    }

    public static void showMessageDialog(Component parent, Object message, String title, int kind) {
        show(message, title);
    }

    public static void showMessageDialog(
            Component parent, Object message, String title, int kind, Icon icon) {
        show(message, title);
    }

    public static int showConfirmDialog(Component parent, Object message) {
        return show(message);
    }

    public static int showConfirmDialog(Component parent, Object message, String title, int options) {
        return show(message, title);
    }

    public static int showConfirmDialog(
            Component parent, Object message, String title, int options, int kind) {
        return show(message, title);
    }

    public static int showOptionDialog(Component parent, Object message, String title, int options,
            int kind, Icon icon, Object[] choices, Object first) {
        return show(message, title);
    }

    public static String showInputDialog(Object message) {
        show(message);
        return NAMES[(SHOWN.size() - 1) % NAMES.length];
    }

    public static String showInputDialog(Component parent, Object message) {
        return showInputDialog(message);
    }

    private static int show(Object... parts) {
        SHOWN.add(parts);
        return javax.swing.JOptionPane.YES_OPTION;
    }
}
