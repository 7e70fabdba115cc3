-- Raises unless it is UTC or a place. PostgreSQL would read a name such as CET as a fixed offset, without daylight saving.
create or replace function signalbox.check_zone(p_zone text) returns void
language plpgsql stable as $$
begin
    if (p_zone ~ '^(UTC|[A-Za-z_]+(/[A-Za-z_-]+)+|Etc/GMT[+-]\d+)$') is not true then
        raise invalid_parameter_value;
    end if;
    perform timestamp '2000-01-01' at time zone p_zone;
exception when invalid_parameter_value then
    raise 'there is no time zone "%": write UTC, or a place such as Europe/Berlin', left(p_zone, 80) using errcode = 'SB400';
end
$$;
