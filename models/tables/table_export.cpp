#include "models/tables/table_export.h"

#include <QRegularExpression>

namespace signalbox::console {
namespace {

/// The name of a field is an event's text.
std::string headerOf(const Json& row) {
    static const QRegularExpression plain(R"(\A\w[\w.]*\z)");
    QStringList names = toQStrings(row.keys());
    for (QString& name : names)
        name = plain.match(name).hasMatch() ? name : TableExport::csvCell(name);
    return names.join(',').toStdString();
}

} // namespace

TableExport::TableExport(const QString& path)
    : m_file(path), m_jsonLines(path.endsWith(".jsonl", Qt::CaseInsensitive)) {
    check(m_file.open(QIODevice::WriteOnly));
}

void TableExport::check(bool succeeded) const {
    if (!succeeded)
        throw Error(("cannot write " + m_file.fileName() + ": " + m_file.errorString()).toStdString());
}

QString TableExport::csvCell(const QString& text) {
    static const QRegularExpression formula(R"(\A(?:[\t\r\n]|\s*[=+\-@＝＋－＠]))");
    return '"' + QString(formula.match(text).hasMatch() ? "'" : "") + QString(text).replace('"', "\"\"") + '"';
}

void TableExport::writeRow(Json row) {
    const Json fields = row["fields"];
    row.erase("fields");
    for (const auto& [field, value] : fields.members())
        row.set(row.find(field) ? "payload." + field : field, value);
    std::string text;
    if (m_jsonLines) {
        text = row.dump() + '\n';
    } else {
        // Without the byte order mark Excel reads UTF-8 as its own code page.
        if (m_rows == 0)
            text = "\uFEFF" + headerOf(row) + "\r\n";
        QStringList cells;
        for (const auto& [name, value] : row.members())
            cells.append(csvCell(toQString(value.isObject() || value.isArray() ? value.dump() : value.text())));
        text += cells.join(',').toStdString() + "\r\n";
    }
    check(m_file.write(text.data(), std::ssize(text)) == std::ssize(text));
    ++m_rows;
}

qint64 TableExport::finish() {
    check(m_file.commit());
    return m_rows;
}

} // namespace signalbox::console
