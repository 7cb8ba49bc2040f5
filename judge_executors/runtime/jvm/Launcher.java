package codearena;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Scanner;

/**
 * Starts a submission. The arguments name the classes that may hold its main; with none, the driver runs.
 * Those after "--" are the program's own.
 */
public final class Launcher {
    private static final long STACK_BYTES = 256L << 20;

    public static void main(String[] arguments) {
        int end = Arrays.asList(arguments).indexOf("--");
        String[] mainClasses = Arrays.copyOf(arguments, end < 0 ? arguments.length : end);
        String[] own = end < 0 ? new String[0] : Arrays.copyOfRange(arguments, end + 1, arguments.length);
        // Left alone, the JVM exits with 0 when any thread but its first one throws.
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> fail(error));
        new Thread(null, () -> run(mainClasses, own), "main", STACK_BYTES).start();
    }

    private static void run(String[] mainClasses, String[] arguments) {
        try {
            loadSlowClasses(System.getProperty("codearena.uses", ""));
            if (mainClasses.length == 0) {
                Driver.answerCases();
            } else {
                runMain(mainClasses, arguments);
            }
        } catch (Throwable error) {
            fail(cause(error));
        }
    }

    /** Their first use takes tens of milliseconds, which is start-up and not the solution's time. */
    private static void loadSlowClasses(String uses) {
        if (uses.contains("Scanner")) {
            var scanner = new Scanner(new ByteArrayInputStream("1 2 word line\n".getBytes()));
            scanner.nextInt();
            scanner.nextLong();
            scanner.next();
            scanner.nextLine();
        }
        if (uses.contains("Formatter")) {
            String.format("%d %.2f %s%n", 1, 2.5, "word");
        }
    }

    private static void runMain(String[] mainClasses, String[] arguments) throws Exception {
        var stdout = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
        var buffered = new PrintStream(stdout, Boolean.getBoolean("codearena.interactive"), StandardCharsets.UTF_8);
        System.setOut(buffered);
        Runtime.getRuntime().addShutdownHook(new Thread(buffered::flush));

        var submission = new Submission();
        for (String name : mainClasses) {
            for (Method method : submission.loadClass(name).getDeclaredMethods()) {
                if (isMain(method)) {
                    method.setAccessible(true);
                    method.invoke(null, (Object) arguments);
                    return;
                }
            }
        }
        throw new NoSuchMethodException("static void main(String[] args)");
    }

    private static boolean isMain(Method method) {
        return method.getName().equals("main")
                && Modifier.isStatic(method.getModifiers())
                && method.getParameterCount() == 1
                && method.getParameterTypes()[0] == String[].class;
    }

    /** What the submission threw, without the wrappers of reflection. */
    static Throwable cause(Throwable error) {
        boolean isWrapper = error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError;
        return isWrapper && error.getCause() != null ? cause(error.getCause()) : error;
    }

    private static void fail(Throwable error) {
        try {
            System.out.flush();
            error.printStackTrace();
            // Last, because only the end of stderr is kept.
            System.err.print("Uncaught ");
            System.err.println(error.getClass().getName());
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
