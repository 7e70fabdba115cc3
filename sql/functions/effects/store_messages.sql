-- Delivers into the database: to the inbox, or to the end of a websocket channel's feed.
create or replace function signalbox.store_messages(p_channel_id integer, p_effect_ids bigint[], p_bodies text[])
returns void
language plpgsql volatile as $$
declare
    v_now  timestamptz := signalbox.now();
    v_head bigint;
begin
    if (select kind from signalbox.channels where id = p_channel_id) <> 'websocket' then
        insert into signalbox.inbox_messages (effect_id, channel_id, event_id, created_at, message)
        select m.id, p_channel_id, (select event_id from signalbox.effect_ledger where id = m.id), v_now, m.body
        from unnest(p_effect_ids, p_bodies) m(id, body)
        on conflict (effect_id) do update set created_at = v_now, read_at = null, message = excluded.message;
        return;
    end if;

    -- The row stays locked until the commit, so positions become visible in order and without a gap.
    insert into signalbox.feed_heads as h values (p_channel_id, cardinality(p_effect_ids))
    on conflict (channel_id) do update set head = h.head + excluded.head
    returning head - cardinality(p_effect_ids) into v_head;
    insert into signalbox.feed_messages (channel_id, position, effect_id, created_at, body, attempt)
    select p_channel_id, v_head + row_number() over (order by m.id), m.id, v_now, m.body,
           (select attempts from signalbox.effect_outcomes where effect_id = m.id)
    from unnest(p_effect_ids, p_bodies) m(id, body);
end
$$;
