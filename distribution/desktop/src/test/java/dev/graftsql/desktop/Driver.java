package dev.graftsql.desktop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.graftsql.GraftSession;
import dev.graftsql.desktop.look.Appearance;
import dev.graftsql.desktop.run.Outcome;
import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.GraphicsEnvironment;
import java.awt.KeyEventDispatcher;
import java.awt.KeyboardFocusManager;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Window;
import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.Transferable;
import java.awt.dnd.DnDConstants;
import java.awt.dnd.DragSource;
import java.awt.event.AWTEventListener;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JMenuItem;
import javax.swing.JTable;
import javax.swing.JTree;
import javax.swing.JWindow;
import javax.swing.SwingUtilities;
import javax.swing.ToolTipManager;
import javax.swing.text.JTextComponent;

/** Opens the real window on a home, and works it with the real mouse and keyboard. Components are found by their accessible names. */
final class Driver implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("graft.patience", 60));

    final GraftSession session;
    final Workbench window;
    final Robot robot;
    private final Startup startup;
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    private final AtomicInteger releases = new AtomicInteger();
    private volatile MouseEvent lastMove;

    /** Counts the clicks that the window has seen, and notes where it last saw the pointer. */
    private final AWTEventListener counter = event -> {
        // The right button opens a menu as it goes down, and the menu's grab can swallow its release.
        boolean isRight = ((MouseEvent) event).getButton() == MouseEvent.BUTTON3;
        if (event.getID() == (isRight ? MouseEvent.MOUSE_PRESSED : MouseEvent.MOUSE_RELEASED)) {
            releases.incrementAndGet();
        } else if (event.getID() == MouseEvent.MOUSE_MOVED) {
            lastMove = (MouseEvent) event;
        }
    };

    /** Unlike a listener, this sees a key also when no component has the focus. */
    private final KeyEventDispatcher keyCounter = event -> {
        if (event.getID() == KeyEvent.KEY_RELEASED) {
            releases.incrementAndGet();
        }
        return false;
    };

    Driver(Path home) throws Exception {
        if (GraphicsEnvironment.isHeadless()) {
            String notice =
                    "The workbench's window is not tested, since there is no display. Run the build under xvfb-run.";
            if (Boolean.getBoolean("graft.skipNothing")) {
                fail(notice);
            }
            System.err.println(notice);
            abort(notice);
        }
        session = GraftSession.builder().home(home).create();
        startup = Startup.of(session, home);
        robot = new Robot();
        Thread.setDefaultUncaughtExceptionHandler((_, error) -> uncaught.add(error));
        window = ask(() -> {
            Appearance.install(startup.isDark());
            // On a slow machine a tip would open where the mouse rests, and take the next click.
            ToolTipManager.sharedInstance().setEnabled(false);
            Workbench opened = new Workbench(startup, () -> {});
            opened.setVisible(true);
            return opened;
        });
        window.getToolkit().addAWTEventListener(counter, AWTEvent.MOUSE_EVENT_MASK | AWTEvent.MOUSE_MOTION_EVENT_MASK);
        KeyboardFocusManager.getCurrentKeyboardFocusManager().addKeyEventDispatcher(keyCounter);
        robot.waitForIdle();
        click("Editor");
    }

    static <T> T ask(Supplier<T> question) {
        return CompletableFuture.supplyAsync(question, SwingUtilities::invokeLater)
                .join();
    }

    static void act(Runnable action) {
        CompletableFuture.runAsync(action, SwingUtilities::invokeLater).join();
    }

    /** Waits until the UI thread gives an answer that passes. */
    <T> T await(String what, Supplier<T> question, Predicate<T> passes) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        T answer = ask(question);
        while (!passes.test(answer)) {
            assertEquals(List.of(), uncaught);
            if (System.nanoTime() > end) {
                fail("Waited in vain for " + what + "; the last answer was " + answer);
            }
            robot.delay(20);
            answer = ask(question);
        }
        return answer;
    }

    /** Waits for a component to show. The newest window comes first. */
    <C extends Component> C find(Class<C> kind, String name) {
        return await(
                        name,
                        () -> showing(kind)
                                .filter(each -> name.isEmpty() || name.equals(each.getName()))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    static <C extends Component> Stream<C> showing(Class<C> kind) {
        return List.of(Window.getWindows()).reversed().stream()
                .flatMap(Driver::all)
                .filter(Component::isShowing)
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    void click(String name) {
        Component target = find(Component.class, name);
        await(name + " to be enabled", target::isEnabled, enabled -> enabled);
        if (SwingUtilities.getWindowAncestor(target) != window) {
            robot.waitForIdle();
        }
        click(
                target,
                ask(() -> new Rectangle(target.getSize()).intersection(((JComponent) target).getVisibleRect())),
                1);
    }

    void click(Component target, Rectangle area, int times) {
        click(target, area, times, InputEvent.BUTTON1_DOWN_MASK);
    }

    void rightClick(Component target, Rectangle area) {
        click(target, area, 1, InputEvent.BUTTON3_DOWN_MASK);
    }

    /** Presses a button of the question that is being asked. */
    void answer(String text) {
        JButton button = await(
                        text,
                        () -> showing(JButton.class)
                                .filter(each ->
                                        text.equals(each.getText()) && SwingUtilities.getWindowAncestor(each) != window)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        act(() -> button.doClick(0));
        robot.waitForIdle();
        awaitFocus(this::front);
    }

    private void click(Component target, Rectangle area, int times, int button) {
        // A focus that arrives after the click would close what the click opened, or undo what it chose.
        Window around = ask(() -> Optional.ofNullable(SwingUtilities.getWindowAncestor(target)))
                .orElse(window);
        if (around instanceof Dialog || around == window) {
            awaitFocus(() -> around);
        }
        aim(target, new Point((int) area.getCenterX(), (int) area.getCenterY()));
        int before = releases.get();
        for (int i = 0; i < times; i++) {
            robot.mousePress(button);
            robot.mouseRelease(button);
        }
        await("the click", releases::get, count -> count >= before + times);
    }

    /** With no window manager, AWT can be wrong about where a new dialog is until it moves. A mouse event tells. */
    private void aim(Component target, Point wanted) {
        for (int attempt = 0; attempt < 50; attempt++) {
            Point origin = ask(target::getLocationOnScreen);
            robot.mouseMove(origin.x + wanted.x + 1, origin.y + wanted.y);
            robot.mouseMove(origin.x + wanted.x, origin.y + wanted.y);
            robot.waitForIdle();
            if (ask(() -> isPointerAt(target, wanted))) {
                return;
            }
            act(() -> {
                if (SwingUtilities.getRoot(target) instanceof Dialog lost) {
                    lost.setLocation(lost.getX() + 1, lost.getY() + 1);
                }
            });
        }
        fail("The pointer does not reach " + target);
    }

    private boolean isPointerAt(Component target, Point wanted) {
        MouseEvent move = lastMove;
        return move != null
                && SwingUtilities.getRoot(move.getComponent()) == SwingUtilities.getRoot(target)
                && wanted.equals(SwingUtilities.convertPoint(move.getComponent(), move.getPoint(), target));
    }

    /** Holds the keys down in order, then lets them go. */
    void press(int... keys) {
        robot.waitForIdle();
        awaitFocus(this::front);
        int before = releases.get();
        Arrays.stream(keys).forEach(robot::keyPress);
        IntStream.range(0, keys.length).forEach(i -> robot.keyRelease(keys[keys.length - 1 - i]));
        await("the keys", releases::get, count -> count >= before + keys.length);
    }

    /** With no window manager, nobody may get the focus that a closing dialog gives up, so the window asks for it. */
    private void awaitFocus(Supplier<Window> wanted) {
        await(
                "a window's focus",
                () -> {
                    Window target = wanted.get();
                    if (!target.isFocused()) {
                        Objects.requireNonNullElse(target.getMostRecentFocusOwner(), target)
                                .requestFocus();
                    }
                    return target.isFocused();
                },
                focused -> focused);
    }

    /** The window that has the keys, or else the one that ought to. */
    private Window front() {
        Window focused = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusedWindow();
        return focused != null && focused.isShowing()
                ? focused
                : showing(Dialog.class).findFirst().map(Window.class::cast).orElse(window);
    }

    /** Clicks until the click has its effect, which a late change of focus can undo. */
    void clickUntil(Runnable click, Supplier<Boolean> effect) {
        for (int attempt = 0; attempt < 20; attempt++) {
            click.run();
            robot.waitForIdle();
            if (ask(effect)) {
                return;
            }
            robot.delay(500);
            if (ask(effect)) {
                return;
            }
        }
        fail("Twenty clicks had no effect");
    }

    /** Returns the list of a drop-down box, once that is open. */
    JList<?> dropDown(String name) {
        JComboBox<?> box = find(JComboBox.class, name);
        clickUntil(
                () -> click(box, ask(() -> new Rectangle(box.getWidth() - 20, 0, 20, box.getHeight())), 1),
                box::isPopupVisible);
        return find(JList.class, "ComboBox.list");
    }

    void menu(String name) {
        JMenuItem item = ask(() -> IntStream.range(0, window.getJMenuBar().getMenuCount())
                .mapToObj(window.getJMenuBar()::getMenu)
                .flatMap(menu -> Arrays.stream(menu.getMenuComponents()))
                .filter(each -> name.equals(each.getName()))
                .map(JMenuItem.class::cast)
                .findFirst()
                .orElseThrow());
        SwingUtilities.invokeLater(() -> item.doClick(0));
        robot.waitForIdle();
    }

    /** Drags a file with the mouse, from a small window of its own onto a component. */
    void drop(Path file, String name) {
        Component target = find(Component.class, name);
        JWindow source = ask(() -> {
            JWindow small = new JWindow(window);
            small.setBounds(window.getX() + 80, window.getY() + window.getHeight() - 160, 60, 60);
            DragSource.getDefaultDragSource()
                    .createDefaultDragGestureRecognizer(
                            small,
                            DnDConstants.ACTION_COPY,
                            gesture -> gesture.startDrag(null, new Dragged(file.toFile())));
            small.setVisible(true);
            return small;
        });
        robot.waitForIdle();
        Point from = ask(source::getLocationOnScreen);
        Point to = ask(target::getLocationOnScreen);
        robot.mouseMove(from.x + 30, from.y + 30);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        for (int step = 1; step <= 12; step++) {
            robot.mouseMove(step < 4 ? from.x + 30 + step * 6 : to.x + 30 + step, step < 4 ? from.y + 30 : to.y + 30);
            robot.waitForIdle();
        }
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        robot.waitForIdle();
        act(source::dispose);
    }

    private record Dragged(File file) implements Transferable {
        @Override
        public DataFlavor[] getTransferDataFlavors() {
            return new DataFlavor[] {DataFlavor.javaFileListFlavor};
        }

        @Override
        public boolean isDataFlavorSupported(DataFlavor flavor) {
            return DataFlavor.javaFileListFlavor.equals(flavor);
        }

        @Override
        public Object getTransferData(DataFlavor flavor) {
            return List.of(file);
        }
    }

    void fill(String name, String text) {
        JTextComponent field = find(JTextComponent.class, name);
        act(() -> field.setText(text));
    }

    void chooseFile(Path file) {
        JFileChooser chooser = find(JFileChooser.class, "");
        act(() -> {
            chooser.setSelectedFiles(new File[] {file.toFile()});
            chooser.approveSelection();
        });
    }

    /** Runs a whole script, and waits for its end. */
    void run(String script) {
        fill("Editor", script);
        QueryTab tab = find(QueryTab.class, "");
        Optional<Outcome> before = ask(() -> Optional.ofNullable(tab.outcome()));
        click("Run All");
        await("the run to end", () -> tab.outcome() != before.orElse(null) && !tab.isRunning(), ended -> ended);
    }

    /** Waits for a label or text to hold some words, and returns all of it. */
    String awaitText(String name, String part) {
        return await(
                name + " to say " + part,
                () -> showing(JComponent.class)
                        .filter(each -> name.equals(each.getName()))
                        .findFirst()
                        .map(each -> switch (each) {
                            case JLabel label -> label.getText();
                            case JTextComponent text -> text.getText();
                            case JTree tree ->
                                IntStream.range(0, tree.getRowCount())
                                        .mapToObj(tree::getPathForRow)
                                        .toList()
                                        .toString();
                            default ->
                                String.valueOf(each.getAccessibleContext().getAccessibleDescription());
                        })
                        .orElse(""),
                text -> text.contains(part));
    }

    /** The cells of the grid, a line a row. */
    String cells() {
        JTable grid = find(JTable.class, "Result grid");
        return ask(() -> IntStream.range(0, grid.getRowCount())
                .mapToObj(row -> IntStream.range(0, grid.getColumnCount())
                        .mapToObj(column -> String.valueOf(grid.getValueAt(row, column)))
                        .collect(Collectors.joining("|")))
                .collect(Collectors.joining("\n")));
    }

    @Override
    public void close() {
        window.getToolkit().removeAWTEventListener(counter);
        KeyboardFocusManager.getCurrentKeyboardFocusManager().removeKeyEventDispatcher(keyCounter);
        act(window::close);
        startup.folder().close();
        List<Throwable> errors = List.copyOf(uncaught);
        session.closePlatform();
        Thread.setDefaultUncaughtExceptionHandler(null);
        assertEquals(List.of(), errors);
    }

    private static Stream<Component> all(Component component) {
        return Stream.concat(
                Stream.of(component),
                component instanceof Container parent
                        ? Arrays.stream(parent.getComponents()).flatMap(Driver::all)
                        : Stream.empty());
    }
}
