package faked.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.Image;
import java.awt.LayoutManager;
import java.awt.event.WindowListener;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JMenuBar;
import javax.swing.JRootPane;

/** Stands in for Swing's JFrame, which cannot be made without a screen. It only holds things. */
@SuppressWarnings({"serial", "this-escape"})
public class JFrame extends Container {
    /** Every frame that the student's program has made. */
    public static final List<JFrame> MADE = new ArrayList<>();

    private final JRootPane root = new JRootPane();
    private String title;

    public JFrame() {
        this("");
    }

    public JFrame(String title) {
        this.title = title;
        super.addImpl(root, null, -1);
        super.setVisible(false);
        MADE.add(this);
    }

    public String getTitle() {
        return title == null ? "" : title;
    }

    public void setTitle(String title) {
        this.title = title;
    }

    public JRootPane getRootPane() {
        return root;
    }

    public Container getContentPane() {
        return root.getContentPane();
    }

    public void setContentPane(Container content) {
        root.setContentPane(content);
    }

    public JMenuBar getJMenuBar() {
        return root.getJMenuBar();
    }

    public void setJMenuBar(JMenuBar menus) {
        root.setJMenuBar(menus);
    }

    // Like the real one, it hands these three on to its content pane.

    @Override
    protected void addImpl(Component part, Object constraints, int index) {
        root.getContentPane().add(part, constraints, index);
    }

    @Override
    public void remove(Component part) {
        root.getContentPane().remove(part);
    }

    @Override
    public void setLayout(LayoutManager layout) {
        root.getContentPane().setLayout(layout);
    }

    /** A window that has been closed no longer counts. */
    public void dispose() {
        MADE.remove(this);
    }

    // The rest matter only on a screen.

    public static void setDefaultLookAndFeelDecorated(boolean isDecorated) {}

    public void addWindowListener(WindowListener listener) {}

    public void pack() {}

    public void setAlwaysOnTop(boolean isOnTop) {}

    public void setDefaultCloseOperation(int operation) {}

    public void setExtendedState(int state) {}

    public void setIconImage(Image image) {}

    public void setLocationByPlatform(boolean isByPlatform) {}

    public void setLocationRelativeTo(Component other) {}

    public void setResizable(boolean isResizable) {}

    public void setUndecorated(boolean isUndecorated) {}

    public void toFront() {}
}
