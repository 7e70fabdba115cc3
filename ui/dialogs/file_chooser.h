#pragma once

#include <QWidget>

#include <functional>

namespace signalbox::console {

/// With `saveAs`, a suggested name, it asks for a file to write.
void askForFile(QWidget* parent, const QString& title, const QStringList& types, const QString& saveAs,
                std::function<void(const QString& path)> chosen);
/// One or more to read, by default of any type.
void askForFiles(QWidget* parent, const QString& title, std::function<void(const QStringList& paths)> chosen,
                 const QStringList& types = {});
void askForFolder(QWidget* parent, const QString& title, std::function<void(const QString& path)> chosen);

} // namespace signalbox::console
