-- Where a queue's maintenance begins. It fixes the time, so that an event that is wanted only later is too young for it.
create or replace function signalbox.first_position(p_queue text) returns jsonb
language sql stable as $$
    select case p_queue when 'internal' then jsonb_build_object('now', signalbox.statement_time(), 'wanted', signalbox.wanted_events())
                        else '{}' end
$$;
