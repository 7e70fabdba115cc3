-- A schedule's first tick after a time. A 29th of February can be eight years off.
create or replace function signalbox.next_tick(p_settings jsonb, p_after timestamptz) returns timestamptz
language sql stable as $$
    select coalesce((select signalbox.ticks(p_settings, p_after, p_after + interval '1 hour', 1, false)),
                    (select signalbox.ticks(p_settings, p_after, p_after + interval '32 days', 1, false)),
                    (select signalbox.ticks(p_settings, p_after, p_after + interval '41 years', 1, false)))
$$;
