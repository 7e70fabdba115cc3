#include "ui/widgets/yaml_editor.h"

#include "models/forms/yaml_completion.h"
#include "ui/theme/theme.h"

#include <Qsci/qscilexeryaml.h>
#include <Qsci/qscistyle.h>

#include <QKeyEvent>
#include <QRegularExpression>

namespace signalbox::console {
namespace {

/// The numbers of Scintilla's indicators and styles.
constexpr int mistakeMark = 8;
constexpr int warningMark = 9;
constexpr int mistakeStyle = 100;
constexpr int warningStyle = 101;

struct CheckedText {
    std::vector<Diagnostic> diagnostics;
    Json document;
    Json events;
    bool wasReadable = false;
};

QColor flattened(const QColor& tint, const QColor& ground) {
    const auto mixed = [&](float top, float under) { return top * tint.alphaF() + under * (1 - tint.alphaF()); };
    return QColor::fromRgbF(mixed(tint.redF(), ground.redF()), mixed(tint.greenF(), ground.greenF()),
                            mixed(tint.blueF(), ground.blueF()));
}

} // namespace

YamlEditor::YamlEditor() {
    setAccessibleName("YAML");
    setFrameShape(QFrame::NoFrame);
    setUtf8(true);
    setEolMode(EolUnix);
    setLexer(new QsciLexerYAML(this));
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setTabWidth(2);
    setBackspaceUnindents(true);
    setWrapMode(WrapWord);
    setWrapIndentMode(WrapIndentIndented);
    setExtraAscent(2);
    setExtraDescent(2);
    setCaretLineVisible(true);
    setMarginLineNumbers(0, true);
    setMarginWidth(1, theme::gap);
    setAnnotationDisplay(AnnotationStandard);
    indicatorDefine(SquiggleIndicator, mistakeMark);
    indicatorDefine(SquiggleIndicator, warningMark);
    SendScintilla(SCI_AUTOCSETSEPARATOR, '\n');
    SendScintilla(SCI_AUTOCSETMAXHEIGHT, 10);
    takeTheme();

    m_pause.setSingleShot(true);
    m_pause.setInterval(250);
    connect(&m_pause, &QTimer::timeout, this, &YamlEditor::check);
    connect(this, &QsciScintilla::textChanged, this, [this] {
        m_job.abandon();
        m_isChecked = false;
        m_pause.start();
        Q_EMIT checkChanged();
    });
    connect(
        this, &QsciScintillaBase::SCN_CHARADDED, this, [this] { complete(false); }, Qt::QueuedConnection);
}

void YamlEditor::takeTheme() {
    const theme::Colours& colours = theme::colours();
    m_ground = colours.surface;
    QsciLexer& yaml = *lexer();
    yaml.setDefaultPaper(colours.surface);
    yaml.setDefaultColor(colours.text);
    yaml.setPaper(colours.surface);
    yaml.setColor(colours.text);
    // Scintilla takes a size in points only.
    QFont font = theme::codeFont();
    font.setPointSizeF(font.pixelSize() * 72.0 / logicalDpiY());
    yaml.setDefaultFont(font);
    yaml.setFont(font);
    yaml.setColor(colours.info, QsciLexerYAML::Identifier);
    yaml.setColor(colours.muted, QsciLexerYAML::Comment);
    yaml.setColor(colours.muted, QsciLexerYAML::Operator);
    yaml.setColor(colours.good, QsciLexerYAML::TextBlockMarker);
    for (const int style : {QsciLexerYAML::Number, QsciLexerYAML::Keyword, QsciLexerYAML::Reference})
        yaml.setColor(colours.violet, style);
    setMarginsFont(font);
    setMarginWidth(0, "00000");
    setMarginsBackgroundColor(colours.surface);
    setMarginsForegroundColor(colours.faint);
    setCaretForegroundColor(colours.text);
    setCaretLineBackgroundColor(colours.hover);
    setSelectionBackgroundColor(colours.accent);
    setSelectionForegroundColor(Qt::white);
    for (const auto& [mark, style, tone] :
         {std::tuple(mistakeMark, mistakeStyle, Tone::Bad), std::tuple(warningMark, warningStyle, Tone::Warning)}) {
        setIndicatorForegroundColor(theme::colourOf(tone), mark);
        QsciStyle(style, {}, theme::colourOf(tone), flattened(theme::tintOf(tone), colours.surface), font).apply(this);
    }
}

void YamlEditor::changeEvent(QEvent* event) {
    QsciScintilla::changeEvent(event);
    if (event->type() == QEvent::StyleChange && lexer() && m_ground != theme::colours().surface)
        takeTheme();
}

void YamlEditor::setOutsideEvents(const Json& events) {
    if (std::exchange(m_outsideEvents, events) != events)
        m_pause.start();
}

void YamlEditor::check() {
    m_job.start(
        [source = text().toStdString(), outside = m_outsideEvents](Progress&) {
            if (source.size() > maxDefinitionsBytes)
                return CheckedText{
                    {{.file = {}, .message = "the text is too large: the limit is 1 MiB", .entry = {}}}, {}, {}};
            const CheckedDefinitions checked({DefinitionsFile{"", source}}, outside);
            const KnownNames& known = checked.compilation().known;
            return CheckedText{checked.diagnostics(), checked.document(), known.events, !known.isIncomplete};
        },
        [this](const CheckedText& checked) {
            m_diagnostics = checked.diagnostics;
            // Half a line is often no YAML, and just then the names are needed.
            if (checked.wasReadable) {
                m_document = checked.document;
                m_events = checked.events;
            }
            m_isChecked = true;
            markDiagnostics();
            Q_EMIT checkChanged();
        });
}

void YamlEditor::markDiagnostics() {
    static const QRegularExpression token(R"([^\s,:\]}]+|.)");
    clearAnnotations();
    for (const int mark : {mistakeMark, warningMark})
        clearIndicatorRange(0, 0, lines(), 0, mark);
    QMap<int, std::pair<QStringList, int>> notes;
    for (const Diagnostic& each : m_diagnostics) {
        const int line = each.line - 1;
        const auto length = static_cast<int>(token.match(text(line), each.column - 1).capturedLength());
        fillIndicatorRange(line, each.column - 1, line, each.column - 1 + length,
                           each.isWarning ? warningMark : mistakeMark);
        // An annotation does not wrap.
        static const QRegularExpression fullLine("(.{1,110})(?: +|$)");
        const QString indent(std::min(each.column - 1, 12), ' ');
        notes[line].first.append(
            indent + shortened(asSentence(each.message), 330).replace(fullLine, "\\1\n" + indent).trimmed());
        notes[line].second = !each.isWarning || notes[line].second == mistakeStyle ? mistakeStyle : warningStyle;
    }
    for (auto note = notes.cbegin(); note != notes.cend(); ++note)
        annotate(note.key(), note->first.join('\n'), note->second);
}

void YamlEditor::goToNextDiagnostic() {
    int line = 0;
    int index = 0;
    getCursorPosition(&line, &index);
    const auto next = std::ranges::find_if(m_diagnostics, [&](const Diagnostic& each) {
        return std::pair(each.line - 1, each.column - 1) > std::pair(line, index);
    });
    const Diagnostic& shown = next == m_diagnostics.end() ? m_diagnostics.at(0) : *next;
    setCursorPosition(shown.line - 1, shown.column - 1);
    SendScintilla(SCI_VERTICALCENTRECARET);
    setFocus();
}

void YamlEditor::goToEntry(const std::string& section, const std::string& name) try {
    const YamlPlace place = readYaml(text().toStdString()).at(pointerSegment(section) + pointerSegment(name)).place;
    setCursorPosition(place.line - 1, 0);
    SendScintilla(SCI_VERTICALCENTRECARET);
} catch (const LineError&) {
    // The cursor is best left at what is being typed.
}

void YamlEditor::complete(bool isAskedFor) {
    const Completion completion =
        completionAfter(text(0, static_cast<int>(SendScintilla(SCI_GETCURRENTPOS))), m_document, m_events);
    if (completion.choices.isEmpty() || (!isAskedFor && completion.typed.isEmpty()))
        return cancelList();
    SendScintilla(SCI_AUTOCSHOW, static_cast<uintptr_t>(completion.typed.toUtf8().size()),
                  completion.choices.join('\n').toUtf8().constData());
}

void YamlEditor::keyPressEvent(QKeyEvent* event) {
    if (event->keyCombination() == (Qt::ControlModifier | Qt::Key_Space))
        complete(true);
    else if (event->key() == Qt::Key_Escape && !isListActive()) // Tab indents, so this is the way out.
        QWidget::focusNextPrevChild(true); // NOLINT(bugprone-parent-virtual-call): the parent keeps the focus.
    else
        QsciScintilla::keyPressEvent(event);
}

} // namespace signalbox::console
