#include "tests/engine/effects/routed_rig.h"

#include "signalbox/core/template.h"

namespace signalbox::test {

QString RoutedRig::received(std::string_view path) const {
    QStringList values;
    for (const ReceivedRequest& request : receiver.requests()) {
        const Json body = Json::parse(request.body);
        const Json* value = valueAtPath(body, path);
        values.append(!value ? "-" : qt(value->isString() ? value->text() : value->dump()));
    }
    return values.join(' ');
}

} // namespace signalbox::test
