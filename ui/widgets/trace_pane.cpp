#include "ui/widgets/trace_pane.h"

#include "ui/theme/theme.h"
#include "ui/widgets/json_highlighter.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QClipboard>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace signalbox::console {
namespace {

constexpr int timelineIndent = 20;
constexpr int factLabelWidth = 104;
constexpr qsizetype longestCodeBesideLabel = 30;
constexpr qsizetype longestExcerpt = 2000;

QTextCharFormat textStyle(const QColor& colour, const QFont& font = theme::font()) {
    QTextCharFormat format;
    format.setFont(font);
    format.setForeground(colour);
    return format;
}

void paintAxis(QPainter& painter, const QRectF& room, double milliseconds) {
    painter.save();
    painter.setFont(theme::font(11));
    for (const auto& [share, side] : {std::pair{0.0, Qt::AlignLeft}, {0.5, Qt::AlignHCenter}, {1.0, Qt::AlignRight}}) {
        const double time = share * milliseconds;
        painter.setPen(theme::colours().muted);
        painter.drawText(room, static_cast<int>(side),
                         time == 0                      ? "0"
                         : time > 1000 && time < 10'000 ? QString::number(time / 1000, 'g', 2) + " s"
                                                        : formatSpan(qRound64(time)));
        painter.fillRect(QRectF(room.left() + share * (room.width() - 1), room.bottom(), 1, theme::tight),
                         theme::colours().strong);
    }
    painter.fillRect(QRectF(room.left(), room.bottom() + theme::tight, room.width(), 1), theme::colours().strong);
    painter.restore();
}

} // namespace

class TracePane::Writer {
public:
    explicit Writer(TracePane& pane) : m_pane(pane), m_cursor(pane.document()) {}

    void write(const Trace& trace) {
        m_cursor.beginEditBlock();
        put(shortened(toQString(trace.title), 300), textStyle(m_colours.text, theme::font(16, QFont::DemiBold)));
        putStatus(trace.status);
        for (const Trace::Finding& finding : trace.findings) {
            block(theme::wide, theme::roomy, theme::gap);
            decorate(Decoration::Kind::Callout, finding.tone);
            put(toQString(finding.text), textStyle(m_colours.text));
        }
        m_extraSpace = trace.findings.empty() ? 0 : theme::gap;
        for (const Trace::Section& section : trace.sections)
            writeSection(section);
        m_cursor.endEditBlock();
    }

private:
    void block(int above, int left = 0, int right = 0, int hanging = 0) {
        QTextBlockFormat format;
        format.setTopMargin(above + std::exchange(m_extraSpace, 0));
        format.setLeftMargin(left + hanging);
        format.setRightMargin(right);
        format.setTextIndent(-hanging);
        format.setTabPositions({QTextOption::Tab(hanging, QTextOption::LeftTab)});
        m_cursor.insertBlock(format, textStyle(m_colours.text));
    }
    void put(QString text, QTextCharFormat format) {
        format.setFontStyleStrategy(theme::quickFont(format.font(), text).styleStrategy());
        m_cursor.insertText(
            text.remove('\r').replace('\n', QChar::LineSeparator).replace(QChar::ParagraphSeparator, ' '), format);
    }
    void putLink(const QString& text, const QFont& font, std::function<void()> open) {
        QTextCharFormat format = textStyle(m_colours.info, font);
        format.setAnchor(true);
        format.setAnchorHref("link:" + QString::number(m_pane.m_links.size()));
        m_pane.m_links.append(std::move(open));
        put(text, format);
    }
    void putTextOrLink(const QString& text, const QFont& font, const Link& link) {
        if (link)
            putLink(text, font, [pane = &m_pane, link] { Q_EMIT pane->linkOpened(link); });
        else
            put(text, textStyle(m_colours.text, font));
    }
    void putGap() { put("   ", textStyle(m_colours.text, m_small)); }
    void putCopy(const QString& what, const QString& text) {
        putGap();
        putLink("Copy", m_small, [pane = &m_pane, what, text] {
            QApplication::clipboard()->setText(text);
            Q_EMIT pane->copied(what);
        });
    }
    void putStatus(const Status& status) {
        if (status.name.empty())
            return;
        putGap();
        put(labelOf(status.name).replace(' ', QChar::Nbsp),
            textStyle(theme::colourOf(status.tone), theme::font(12, QFont::DemiBold)));
    }
    void decorate(Decoration::Kind kind, Tone tone = Tone::Neutral, double from = 0, double to = 0) {
        m_pane.m_decorations.append({kind, m_cursor.blockNumber(), tone, from, to});
    }

    void writeSection(const Trace::Section& section) {
        if (section.heading.empty()) {
            m_extraSpace += theme::gap;
        } else {
            block(theme::margin);
            put(toQString(section.heading), textStyle(m_colours.muted, theme::font(12, QFont::DemiBold)));
        }
        if (!section.code.empty())
            writeCode(toQString(section.heading), toQString(section.code));
        if (!section.note.empty()) {
            block(theme::tight);
            put(toQString(section.note), textStyle(m_colours.muted));
        }
        if (section.axis)
            writeAxis(*section.axis);
        for (const Trace::Fact& fact : section.facts)
            writeFact(fact);
        for (const Trace::Step& step : section.steps)
            writeStep(step, &step == &section.steps.back());
    }

    /// Its labels are painted, as they keep to the pane's width.
    void writeAxis(Duration length) {
        block(theme::tight);
        put(" ", textStyle(m_colours.muted, m_small));
        decorate(Decoration::Kind::Axis, Tone::Neutral, 0, static_cast<double>(length.count()));
    }

    /// A long id gets a line of its own, so that it does not wrap in the middle.
    void writeFact(const Trace::Fact& fact) {
        const QString label = toQString(fact.label);
        const QString value = toQString(fact.value);
        const bool standsAlone = fact.isCode && value.size() > longestCodeBesideLabel;
        QFont font = fact.isCode ? theme::codeFont() : theme::font();
        block(theme::tight, 0, 0, factLabelWidth);
        put(standsAlone ? label : label + " \t", textStyle(m_colours.muted));
        if (standsAlone) {
            putCopy(label, value);
            block(2);
            font.setPixelSize(11);
        }
        putTextOrLink(fact.time ? m_pane.m_clock.exact(toQDateTime(fact.time)) : shortened(value, 600), font,
                      fact.link);
        if (fact.isCode && !standsAlone)
            putCopy(label, value);
    }

    void writeStep(const Trace::Step& step, bool isLast) {
        block(theme::gap, timelineIndent);
        decorate(isLast ? Decoration::Kind::LastDot : Decoration::Kind::Dot, step.status.tone);
        putTextOrLink(shortened(toQString(step.title), 200), theme::font(13, QFont::Medium), step.link);
        putStatus(step.status);
        if (step.at) {
            putGap();
            const Clock& clock = m_pane.m_clock;
            const bool today = clock.zoned(toQDateTime(step.at)).date() == clock.zoned(clock.now()).date();
            put(clock.zoned(toQDateTime(step.at)).toString(today ? "HH:mm:ss.zzz" : "MMM\u00A0d\u00A0HH:mm:ss"),
                textStyle(m_colours.muted, m_small));
        }
        if (step.from >= 0) {
            decorate(Decoration::Kind::Bar, step.status.tone, step.from, step.to);
            m_extraSpace = theme::roomy;
        }
        for (const QString& line : toQStrings(step.lines)) {
            block(2, timelineIndent);
            put(line, textStyle(m_colours.muted, m_small));
        }
        if (step.resumesWith && m_pane.m_offersShown) {
            block(2, timelineIndent);
            putLink("Resume with this event", theme::font(12, QFont::DemiBold),
                    [pane = &m_pane, id = *step.resumesWith] { Q_EMIT pane->resumeAsked(id); });
        }
    }

    void writeCode(const QString& heading, const QString& code) {
        QString excerpt = code.left(longestExcerpt).section('\n', 0, 39).remove('\r');
        putCopy(heading, code);
        if (code.size() > longestExcerpt || code.count('\n') >= 40) {
            putGap();
            putLink("Show all " + formatBytes(code.toUtf8().size()), m_small,
                    [pane = &m_pane, heading, code] { Q_EMIT pane->longTextOpened(heading, code); });
            excerpt += " …";
        }
        block(theme::margin, theme::roomy, theme::gap);
        decorate(Decoration::Kind::Code);
        const QTextCharFormat plain = textStyle(m_colours.text, theme::codeFont());
        int written = 0;
        if (code.startsWith('{') || code.startsWith('[')) {
            for (const QTextLayout::FormatRange& range : jsonFormats(excerpt)) {
                put(excerpt.mid(written, range.start - written), plain);
                put(excerpt.mid(range.start, range.length), textStyle(range.format.foreground().color(), plain.font()));
                written = range.start + range.length;
            }
        }
        if (!excerpt.contains(QRegularExpression("^(?![-+] )", QRegularExpression::MultilineOption))) {
            // Old and new values.
            for (const QString& line : excerpt.split('\n')) {
                put(excerpt.mid(written, line.size() + 1),
                    textStyle(line.startsWith('-') ? m_colours.bad : m_colours.good, plain.font()));
                written += static_cast<int>(line.size()) + 1;
            }
        }
        put(excerpt.mid(written), plain);
        m_extraSpace = theme::gap;
    }

    TracePane& m_pane;
    QTextCursor m_cursor;
    const theme::Colours& m_colours = theme::colours();
    const QFont m_small = theme::font(12);
    int m_extraSpace = 0;
};

TracePane::TracePane(const Clock& clock) : m_clock(clock) {
    setObjectName("details");
    setAccessibleName("Details");
    setOpenLinks(false);
    setMinimumWidth(320);
    setTextInteractionFlags(Qt::TextBrowserInteraction);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(theme::margin);
    connect(&clock, &Clock::styleChanged, this, &TracePane::render);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) {
        if (const auto open = m_links.value(url.path().toInt()))
            open();
    });
}

void TracePane::setTrace(const Trace& trace, bool sameSubject) {
    if (trace != m_trace) {
        m_trace = trace;
        render();
    }
    if (!sameSubject)
        verticalScrollBar()->setValue(0);
}

void TracePane::setOffersShown(bool shown) {
    if (std::exchange(m_offersShown, shown) != shown)
        render();
}

void TracePane::render() {
    const int position = verticalScrollBar()->value();
    m_decorations.clear();
    m_links.clear();
    document()->clear();
    document()->setDocumentMargin(theme::margin);
    Writer(*this).write(m_trace);
    setTextCursor(QTextCursor(document()));
    verticalScrollBar()->setValue(position);
}

void TracePane::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        render();
}

void TracePane::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.translate(0, -verticalScrollBar()->value());
    const auto fill = [&painter](const QRectF& rect, const QColor& colour, double radius) {
        painter.setBrush(colour);
        painter.drawRoundedRect(rect, radius, radius);
    };
    const double left = theme::margin;
    const double width = viewport()->width() - 2 * left;
    std::optional<double> railFrom;
    for (const Decoration& decoration : std::as_const(m_decorations)) {
        const QRectF text =
            document()->documentLayout()->blockBoundingRect(document()->findBlockByNumber(decoration.block));
        const QRectF ground(left, text.top() - theme::gap, width, text.height() + 2 * theme::gap);
        const QColor colour = theme::colourOf(decoration.tone);
        if (decoration.kind == Decoration::Kind::Callout) {
            fill(ground, theme::tintOf(decoration.tone), 6);
        } else if (decoration.kind == Decoration::Kind::Code) {
            fill(ground, theme::colours().window, 6);
        } else if (decoration.kind == Decoration::Kind::Axis) {
            paintAxis(painter, {left + timelineIndent, text.top(), width - timelineIndent, text.height()},
                      decoration.to);
        } else if (decoration.kind == Decoration::Kind::Bar) {
            const QRectF track(left + timelineIndent, text.bottom() + theme::tight, width - timelineIndent, 6);
            const double length = std::max(6.0, (decoration.to - decoration.from) * track.width());
            const double start = std::min(decoration.from * track.width(), track.width() - length);
            fill(track, theme::colours().hover, 3);
            fill({track.left() + start, track.top(), length, track.height()}, colour, 3);
        } else {
            const double top = text.top() + theme::tight;
            if (railFrom)
                fill({left + 3, *railFrom, 2, top - 3 - *railFrom}, theme::colours().border, 1);
            fill({left, top, 8, 8}, colour, 4);
            railFrom = decoration.kind == Decoration::Kind::Dot ? std::optional(top + 11) : std::nullopt;
        }
    }
    painter.end();
    QTextBrowser::paintEvent(event);
}

} // namespace signalbox::console
