-- A worker's whole round in one commit: settles p_finished (see settle_effects), then claims what it can start at once.
-- p_channels is an array of {id, in_flight, from}; "from" only spares the scan the dead index entries before it, and the
-- worker drops it whenever a whole scan is affordable. Those of p_others that have work are asked too, as having nothing
-- under way. It claims nothing if p_generation is outdated.
-- It claims up to p_large effects whose message may be large, and one more for each channel with nothing under way.
-- p_room is how many more sends the worker has sockets for. The last p_reserve are for channels with nothing under way.
-- Returns each channel with work: what it has claimed, the next "from", and unless it got all that it may send, when it
-- has more. `held` says that this is due already.
create or replace function signalbox.start_sends(p_worker text, p_generation bigint, p_channels jsonb, p_finished jsonb,
                                                 p_large integer default 16, p_others integer[] default null,
                                                 p_room integer default 100000, p_reserve integer default 0)
returns table (channel_id integer, effect_ids bigint[], search_from timestamptz, wait_ms integer, held boolean)
language plpgsql volatile set lock_timeout = '1s' as $$
#variable_conflict use_column
declare
    v_now     timestamptz;
    v_channel record;
    v_slots   integer;
    v_due_at  timestamptz;
    v_open_at timestamptz;
    v_large   integer;
    v_checked bigint;
begin
    perform signalbox.lock_sender(p_worker), signalbox.require_durable_commit(), signalbox.note_clock();
    if p_finished is not null then
        perform signalbox.settle_effects(p_worker, p_finished);
    end if;
    if not signalbox.may_send() then
        return;
    end if;

    perform signalbox.release_in_order(), signalbox.close_windows();
    v_now := signalbox.now();
    v_checked := coalesce((select seq from signalbox.order_checks order by seq desc limit 1), 0);
    for v_channel in
        select * from signalbox.sending_channels(p_channels, p_others)
        -- In the snapshot that reads the policy: apply may just have changed a channel's kind.
        where slots > 0 and p_generation = (select generation from signalbox.catalog)
        -- When there is not room for all, they take turns.
        order by in_flight, random()
    loop
        v_slots := least(v_channel.slots, greatest(p_room - p_reserve, (v_channel.in_flight = 0 and p_room > 0)::integer));
        v_due_at := signalbox.next_effect_due(v_channel.id, v_channel.due_from);
        continue when v_due_at is null or not signalbox.try_use_channel(v_channel.id);
        select v_channel.id, '{}', null, null, null, null into channel_id, effect_ids, search_from, wait_ms, held, v_open_at;
        if v_channel.is_paced and v_slots > 0 then
            select * into v_slots, v_open_at from signalbox.take_send_turns(v_channel.id, v_slots, v_now);
        end if;
        if v_slots > 0 and v_due_at <= v_now then
            select * into effect_ids, search_from, v_large from signalbox.claim_sends(
                p_worker, v_channel.id, v_due_at, v_now, v_slots, greatest(p_large, (v_channel.in_flight = 0)::integer));
            p_large := p_large - v_large;
            p_room := p_room - cardinality(effect_ids);
        end if;

        v_due_at := case when cardinality(effect_ids) < v_channel.slots then signalbox.next_effect_due(v_channel.id, v_channel.due_from) end;
        if v_due_at is not null then
            search_from := least(v_due_at, v_now);
            v_open_at := greatest(v_open_at, v_now + case when p_large > 0 and p_room > p_reserve then interval '2 ms' else '50 ms' end);
            wait_ms := ceil(date_part('epoch', least(greatest(v_due_at, v_open_at) - v_now, interval '1 minute')) * 1000);
            held := v_due_at <= v_now and (select paused_at is null from signalbox.channel_states where channel_id = v_channel.id);
        end if;
        continue when search_from is null;
        return next;
    end loop;
    -- vet_sends has withdrawn an effect, and the next round gives the one behind it its turn.
    if (select true from signalbox.order_checks where seq > v_checked order by seq limit 1) then
        return query select null::integer, null::bigint[], null::timestamptz, null::integer, true;
    end if;
end
$$;
