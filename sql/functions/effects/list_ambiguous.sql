-- The effects that wait for an operator's decision, oldest first.
create or replace function signalbox.list_ambiguous(p_limit integer default 1000)
returns table (effect_key text, event_id uuid, channel text, status text, attempts integer, owner text, reason text,
               since timestamptz)
language sql stable as $$
    select f.effect_key, f.event_id, c.name, f.status, f.attempts, f.owner, f.reason, f.settled_at
    from signalbox.channels c
    cross join lateral (select * from signalbox.effect_ledger where channel_id = c.id and channel_id > 0 and status = 'ambiguous'
                        order by id limit p_limit) f
    order by f.id limit p_limit
$$;
