package rollhold;

import faked.swing.JFrame;
import faked.swing.JOptionPane;
import java.awt.Component;
import java.awt.Container;
import java.awt.EventQueue;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.border.TitledBorder;
import javax.swing.text.JTextComponent;

/** A student's window, opened with no screen. It can be clicked, and says what it shows. */
final class Screen {
    private final List<AbstractButton> controls = new ArrayList<>(); // buttons and menu items
    private final List<String> texts = new ArrayList<>();
    private final List<AbstractButton> usable = new ArrayList<>();
    private final List<Die> dice = new ArrayList<>(); // those that are shown
    private volatile Throwable thrownLater; // on Swing's own thread

    /** Runs the window's main method, or makes the window if it has none. */
    void open(Class<?> window) throws Throwable {
        JFrame.MADE.clear();
        JOptionPane.SHOWN.clear();
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> thrownLater = thrown);
        Method main = null;
        for (Method method : window.getDeclaredMethods()) {
            // Since Java 25, main need not have a parameter, or be static.
            boolean isBetter = main == null || method.getParameterCount() > 0;
            if (method.getName().equals("main") && isBetter) {
                main = method;
            }
        }
        if (main != null) {
            main.setAccessible(true);
            boolean isStatic = Modifier.isStatic(main.getModifiers());
            Object[] arguments = {new String[0]};
            main.invoke(isStatic ? null : Host.running.game.construct(window),
                Arrays.copyOf(arguments, main.getParameterCount()));
        } else {
            Object made = Host.running.game.construct(window);
            if (JFrame.MADE.isEmpty() && made instanceof Component) {
                new JFrame().add((Component) made);
            }
            JFrame.MADE.forEach(frame -> frame.setVisible(true));
        }
        finishWaitingWork();
    }

    /** Clicks a control even if it is disabled, so that one such fault does not hide the rest. */
    void click(int number) throws Throwable {
        readFrames();
        JOptionPane.SHOWN.clear();
        AbstractButton control = controls.get(number);
        String command = control.getActionCommand();
        for (ActionListener listener : control.getActionListeners()) {
            listener.actionPerformed(new ActionEvent(control, ActionEvent.ACTION_PERFORMED, command));
        }
        finishWaitingWork();
    }

    /** Returns what the window shows, and the last click's pop-ups, as a JSON object. */
    String report(List<Die> gamesDice) {
        readFrames();
        String title = "";
        boolean isVisible = false;
        for (JFrame frame : frames()) {
            isVisible |= frame.isVisible();
            title = title.isEmpty() ? frame.getTitle() : title;
        }
        List<Boolean> enabled = new ArrayList<>();
        for (AbstractButton control : controls) {
            enabled.add(usable.contains(control));
        }
        List<String> popUps = new ArrayList<>();
        for (Object[] parts : JOptionPane.SHOWN) {
            popUps.add(Json.quote(wordsOf(parts)));
        }
        List<Integer> places = new ArrayList<>();
        for (Die die : dice) {
            places.add(Json.place(die, gamesDice));
        }
        return "{\"title\":" + Json.quote(title) + ",\"texts\":" + texts
            + ",\"enabled\":" + enabled + ",\"pop_ups\":" + popUps
            + ",\"dice\":" + places + ",\"is_visible\":" + isVisible + "}";
    }

    /** Waits for anything that the window has left to Swing's thread with invokeLater. */
    private void finishWaitingWork() throws Throwable {
        EventQueue.invokeAndWait(() -> { });
        EventQueue.invokeAndWait(() -> { }); // that work may have left some more
        Throwable thrown = thrownLater;
        thrownLater = null;
        if (thrown != null) {
            throw thrown;
        }
    }

    private void readFrames() {
        texts.clear();
        usable.clear();
        dice.clear();
        for (JFrame frame : frames()) {
            read(frame, true);
        }
    }

    /** Returns the frames that are visible or, if none is, all of them. */
    private static List<JFrame> frames() {
        List<JFrame> visible = new ArrayList<>(JFrame.MADE);
        visible.removeIf(frame -> !frame.isVisible());
        return visible.isEmpty() ? JFrame.MADE : visible;
    }

    /** Collects the controls and the texts of one component, and of all that lie inside it. */
    private void read(Component part, boolean isShown) {
        if (part instanceof AbstractButton && !(part instanceof JMenu)) {
            AbstractButton control = (AbstractButton) part;
            if (!controls.contains(control)) {
                controls.add(control);
            }
            if (isShown && control.isEnabled()) {
                usable.add(control);
            }
        } else if (isShown && part instanceof Die) {
            dice.add((Die) part);
        } else if (isShown && !textOf(part).isEmpty()) {
            texts.add(Json.quote(textOf(part)));
        }
        for (Component inner : partsOf(part)) {
            read(inner, isShown && inner.isVisible());
        }
    }

    private static Component[] partsOf(Component part) {
        if (part instanceof JMenu) {
            return ((JMenu) part).getMenuComponents();
        }
        return part instanceof Container ? ((Container) part).getComponents() : new Component[0];
    }

    private static String textOf(Component part) {
        String text = null;
        if (part instanceof JLabel) {
            text = ((JLabel) part).getText();
        } else if (part instanceof JTextComponent) {
            text = ((JTextComponent) part).getText();
        } else if (part instanceof JComponent
                && ((JComponent) part).getBorder() instanceof TitledBorder) {
            text = ((TitledBorder) ((JComponent) part).getBorder()).getTitle();
        }
        return text == null ? "" : text;
    }

    /** Returns the words of a pop-up's message, which may be text, a component or an array. */
    private static String wordsOf(Object message) {
        StringBuilder words = new StringBuilder();
        if (message instanceof Component) {
            words.append(textOf((Component) message)).append(wordsOf(partsOf((Component) message)));
        } else if (message instanceof Object[]) {
            for (Object part : (Object[]) message) {
                words.append("\n").append(wordsOf(part));
            }
        } else if (message != null) {
            words.append(message);
        }
        return words.toString();
    }
}
