package rollhold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Loads a student's compiled classes. For a window, it swaps in the classes of faked.swing. */
final class StudentLoader extends ClassLoader {
    static final String NAME = "student";

    final boolean hasFakeSwing;
    private final List<Class<?>> loaded = new ArrayList<>();

    StudentLoader(boolean hasFakeSwing) {
        super(NAME, StudentLoader.class.getClassLoader());
        this.hasFakeSwing = hasFakeSwing;
    }

    static boolean isStudents(Class<?> type) {
        return type.getClassLoader() instanceof StudentLoader;
    }

    static boolean isConstant(Field field) {
        boolean isPlain = field.getType().isPrimitive() || field.getType() == String.class;
        return isPlain && Modifier.isFinal(field.getModifiers());
    }

    /** Whether any class has a static field that is not a plain constant. */
    boolean hasStaticState() {
        for (Class<?> type : List.copyOf(loaded)) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !isConstant(field)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code;
        try (InputStream file = new FileInputStream(new File("classes", name + ".class"))) {
            code = file.readAllBytes();
        } catch (IOException missing) {
            throw new ClassNotFoundException(name, missing);
        }
        if (hasFakeSwing) {
            // "faked" is as long as "javax", so nothing else in the class file has to move.
            code = new String(code, ISO_8859_1)
                .replace("javax/swing/JFrame", "faked/swing/JFrame")
                .replace("javax/swing/JOptionPane", "faked/swing/JOptionPane")
                .getBytes(ISO_8859_1);
        }
        Class<?> type = defineClass(name, code, 0, code.length);
        loaded.add(type);
        return type;
    }
}
