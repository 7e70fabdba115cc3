#pragma once

#include "tests/support/program.h"

#include <QTemporaryDir>

namespace signalbox::test {

/// Debian's nginx on a free loopback port.
class Nginx {
public:
    /// `locations` is the inside of its one server block. `more` stands before that block.
    explicit Nginx(const QString& locations, const QString& more = {});

    int port() const { return m_port; }
    /// Relative paths in its configuration are in this folder.
    QString path(const QString& name) const { return m_folder.filePath(name); }

private:
    QTemporaryDir m_folder;
    int m_port;
    std::unique_ptr<Program> m_program;
};

} // namespace signalbox::test
