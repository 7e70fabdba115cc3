-- Gives the rest of this transaction's statements p_ms each, unless they have less already.
-- In plpgsql, because its caller is not prepared, and would parse the body of an SQL function every time.
create or replace function signalbox.limit_statements(p_ms integer) returns text
language plpgsql volatile as $$
begin
    return set_config('statement_timeout',
                      least(nullif(signalbox.milliseconds(current_setting('statement_timeout')::interval), 0), p_ms)::text, true);
end
$$;
