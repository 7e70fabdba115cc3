#include "signalbox/database/result.h"

#include <libpq-fe.h>

#include <charconv>
#include <stdexcept>

namespace signalbox {
namespace {

template <typename Number>
Number numberIn(std::string_view text) {
    Number value = 0;
    if (!text.empty() && std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc())
        throw std::logic_error("the column does not hold a number: " + std::string(text));
    return value;
}

} // namespace

bool Field::isNull() const {
    return PQgetisnull(m_result, m_row, m_column) != 0;
}

std::string_view Field::view() const {
    return {PQgetvalue(m_result, m_row, m_column), static_cast<std::size_t>(PQgetlength(m_result, m_row, m_column))};
}

std::int64_t Field::integer() const {
    return numberIn<std::int64_t>(view());
}

double Field::real() const {
    return numberIn<double>(view());
}

Field Row::operator[](std::string_view column) const {
    for (int i = 0, count = PQnfields(m_result); i < count; ++i) {
        // The first letter spares most names being measured, which shows in every claim.
        if (const char* name = PQfname(m_result, i); column.starts_with(*name) && column == name)
            return (*this)[i];
    }
    throw std::logic_error("the result has no column " + std::string(column));
}

Result::Result(pg_result* result) : m_result(result, PQclear) {}

int Result::size() const {
    return PQntuples(m_result.get());
}

int Result::columnCount() const {
    return PQnfields(m_result.get());
}

Row Result::operator[](int row) const {
    if (row >= size())
        throw std::logic_error("the result has no row " + std::to_string(row));
    return {m_result.get(), row};
}

} // namespace signalbox
