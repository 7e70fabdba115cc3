#include "tests/console/console_driver.h"

#include "tests/support/program.h"
#include "ui/widgets/trace_pane.h"

#include <QtWidgets>

#include <QAbstractItemModelTester>

namespace signalbox::test {
namespace {

void testModelsOf(const QWidget& window) {
    for (const RecordView* view : window.findChildren<RecordView*>()) {
        if (!view->model()->findChild<QAbstractItemModelTester*>())
            new QAbstractItemModelTester(view->model(), view->model());
    }
}

bool isCalled(const QWidget& widget, const QString& name) {
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    return widget.accessibleName() == name || widget.objectName() == name || (button && button->text() == name);
}

QModelIndex indexOf(const RecordView& view, int row, const QString& field) {
    const Columns& columns = view.records().columns();
    const auto column = field.isEmpty() ? 0 : std::ranges::find(columns, field, &Column::name) - columns.begin();
    return view.model()->index(row, static_cast<int>(column));
}

} // namespace

Console::Console(const Profile& profile, QList<BuiltInDatabase> builtIn, const QDBusConnection& bus)
    : m_desk(std::make_unique<Desk>(std::move(builtIn), bus)), m_window(&m_desk->openWindow(profile)) {
    m_window->resize(1280, 720);
}

void Console::turnToWindow(int count) {
    waitFor(countOf(count, "window"), [&] { return std::ssize(m_desk->windows()) == count; });
    m_window = m_desk->windows().back().get();
}

Console::Console(const Database& database) : Console(Profile{.name = "test", .url = toQString(database.url())}) {
    find("Pages");
}

Console::~Console() {
    m_desk.reset();
    if (!m_keepsSettings)
        QSettings().clear();
}

void Console::waitFor(const QString& what, const std::function<bool()>& condition) {
    if (eventually([&] { return testModelsOf(*m_window), condition(); }))
        return;
    qWarning().noquote() << "waited in vain for" << what << "\nThe screen says:\n" << text();
    throw std::runtime_error("waited in vain for " + what.toStdString());
}

QWidget& Console::surface() {
    QWidget* top = m_window;
    for (QDialog* dialog : m_window->findChildren<QDialog*>())
        top = dialog->isVisible() ? dialog : top;
    return *top;
}

QWidget& Console::findWidget(const QString& name, const QMetaObject& type) {
    QWidget* found = nullptr;
    waitFor(name, [&] {
        for (QWidget* widget : surface().findChildren<QWidget*>()) {
            if (widget->isVisible() && type.cast(widget) && isCalled(*widget, name))
                found = widget;
        }
        return found != nullptr;
    });
    return *found;
}

void Console::goTo(const QString& page) {
    const auto& sidebar = find<QListWidget>("Pages");
    const QListWidgetItem* item = sidebar.findItems(page, Qt::MatchExactly).at(0);
    const bool isTab = item->isHidden();
    while (item->isHidden())
        item = sidebar.item(sidebar.row(item) - 1);
    QTest::mouseClick(sidebar.viewport(), Qt::LeftButton, {}, sidebar.visualItemRect(item).center());
    if (isTab)
        click(page);
}

void Console::click(const QString& name) {
    waitFor(name + " to be enabled", [&] { return find<QAbstractButton>(name).isEnabled(); });
    auto& button = find<QAbstractButton>(name);
    // One that has only just appeared has no size yet.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
}

void Console::chooseFromMenu(const QString& button, const QString& item) {
    QMenu* menu = find<QPushButton>(button).menu();
    menu->popup({});
    const QList<QAction*> actions = menu->actions();
    const auto action = std::ranges::find(actions, item, &QAction::text);
    if (action == actions.end())
        throw std::runtime_error("the menu has no " + item.toStdString());
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
    menu->close();
}

void Console::type(const QString& field, const QString& text) {
    QWidget& widget = find(field);
    widget.setFocus();
    QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&widget, Qt::Key_Delete);
    QApplication::clipboard()->setText(text);
    QTest::keyClick(&widget, Qt::Key_V, Qt::ControlModifier);
}

void Console::choose(const QString& name, const QString& item) {
    auto& box = find<QComboBox>(name);
    waitFor(item + " in " + name, [&] { return box.findText(item, Qt::MatchStartsWith) >= 0; });
    box.setCurrentIndex(box.findText(item, Qt::MatchStartsWith));
    Q_EMIT box.activated(box.currentIndex());
}

void Console::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QWidget& top = surface();
    top.activateWindow();
    waitFor("the keyboard", [&] { return QApplication::activeWindow() == &top; });
    QTest::keyClick(top.focusWidget() ? top.focusWidget() : &top, key, modifiers);
}

void Console::search(const QString& text) {
    type("Search", text);
    QTest::keyClick(&find("Search"), Qt::Key_Return);
}

void Console::chooseFile(const QString& path) {
    type("fileNameEdit", path);
    surface().metaObject()->invokeMethod(&surface(), "accept");
}

void Console::clickCell(const QString& table, int row, const QString& field) {
    auto& view = find<RecordView>(table);
    waitFor("a row in " + table, [&] { return view.model()->rowCount() > row; });
    view.scrollTo(indexOf(view, row, field));
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(indexOf(view, row, field)).center());
}

void Console::follow(const QString& link) {
    expect(link);
    auto& pane = find<TracePane>("Details");
    QTextCursor cursor(pane.document());
    do
        cursor = pane.document()->find(link, cursor, QTextDocument::FindCaseSensitively);
    while (!cursor.isNull() && !cursor.charFormat().isAnchor());
    cursor.setPosition(cursor.selectionStart() + 1);
    pane.setTextCursor(cursor);
    pane.ensureCursorVisible();
    QTest::mouseClick(pane.viewport(), Qt::LeftButton, {}, pane.cursorRect(cursor).center());
}

void Console::confirm() {
    click("confirm");
    waitFor("the dialog to close", [&] { return &surface() == m_window; });
}

void Console::goLive() {
    click("confirm");
    find("Backtest");
    confirm();
}

void Console::applyFile(const QString& yaml) {
    goTo("Definitions");
    chooseFromMenu("Files", "Apply files…");
    chooseFile(writtenFile(m_folder.filePath("shop.yaml"), yaml.toUtf8()));
}

QString Console::text() {
    QStringList texts;
    for (const QWidget* widget : surface().findChildren<QWidget*>()) {
        if (!widget->isVisible())
            continue;
        if (const auto* label = qobject_cast<const QLabel*>(widget))
            texts.append(label->text());
        else if (qobject_cast<const QTextEdit*>(widget) || qobject_cast<const QPlainTextEdit*>(widget))
            texts.append(widget->property("plainText").toString());
        else if (const auto* table = qobject_cast<const RecordView*>(widget); table && isCalled(*table, "Findings"))
            std::ranges::transform(table->records().records(), std::back_inserter(texts),
                                   [](const Record& row) { return toQString(row.as<FindingRow>().message); });
    }
    return texts.join('\n').remove(QChar(0x200B));
}

void Console::expect(const QString& part) {
    waitFor('"' + part + '"', [&] { return text().contains(part); });
}

void Console::expectRows(const QString& table, int count) {
    expect(" row");
    waitFor(countOf(count, "row") + " in " + table,
            [&] { return find<RecordView>(table).model()->rowCount() == count; });
}

QString Console::cell(const QString& table, int row, const QString& field) {
    return indexOf(find<RecordView>(table), row, field).data().toString();
}

std::string shopDefinitions(const std::string& url, const std::string& channelSettings) {
    return R"(
events:
  order.placed:
    schema: {type: object, properties: {invoiceId: {type: string}}}
  invoice.paid:
    schema:
      type: object
      required: [invoiceId, currency, total]
      properties:
        invoiceId: {type: string}
        currency: {type: string, enum: [EUR, USD]}
        total: {type: number}
    filterable: [invoiceId, currency, total]
channels:
  inbox: {kind: in_app}
  hook: {kind: webhook, url: ")" +
           url + "\"" + channelSettings + R"(}
routes:
  euro-payments: {event: invoice.paid, filter: {currency: [EUR]}, to: [hook]}
  large-payments: {event: invoice.paid, filter: {total: [{gte: 1000}]}, to: [inbox], message: "{{event.payload.invoiceId}}"}
workflows:
  chase-payment:
    event: order.placed
    steps:
      - {id: payment, wait_for: invoice.paid, filter: {invoiceId: ["{{event.payload.invoiceId}}"], currency: [EUR]}, timeout: 3d}
)";
}

void emitPayments(const Database& database, int first, int last) {
    database.query("select count(*) from signalbox.emit_events('invoice.paid',"
                   " array(select jsonb_build_object('invoiceId', 'inv-' || n, 'currency', 'EUR', 'total', 10)"
                   "       from generate_series($1::int, $2::int) n),"
                   " array(select 'pay-' || n from generate_series($1::int, $2::int) n))",
                   first, last);
}

} // namespace signalbox::test
