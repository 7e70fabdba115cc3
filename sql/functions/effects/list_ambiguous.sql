-- The effects that wait for an operator's decision, oldest first.
create or replace function signalbox.list_ambiguous(p_limit integer default 1000)
returns table (effect_key text, event_id uuid, channel text, status text, attempts integer, owner text, reason text,
               since timestamptz)
language sql stable as $$
    select f.effect_key, f.event_id, c.name, o.status, o.attempts, o.owner, o.reason, o.settled_at
    from signalbox.channels c
    cross join lateral (select * from signalbox.open_effects where status = 'ambiguous' and channel_id = c.id
                        order by effect_id limit p_limit) o
    cross join lateral (select * from signalbox.effect_ledger where id = o.effect_id offset 0) f
    order by f.id limit p_limit
$$;
