-- Gives the rest of this transaction's statements p_ms each, unless they have less already.
create or replace function signalbox.limit_statements(p_ms integer) returns text
language sql volatile as $$
    select set_config('statement_timeout',
                      least(nullif(signalbox.milliseconds(current_setting('statement_timeout')::interval), 0), p_ms)::text, true)
$$;
