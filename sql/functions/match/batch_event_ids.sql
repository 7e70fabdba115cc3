-- The events of one batch, in order, from its position p_from on.
create or replace function signalbox.batch_event_ids(p_emitted_at timestamptz, p_batch bigint, p_from integer default 0)
returns table (id uuid, seq bigint)
language sql stable as $$
    select id, seq from signalbox.event_log
    where emitted_at = p_emitted_at and seq between p_batch + p_from and p_batch + 999
    order by emitted_at, seq
$$;
