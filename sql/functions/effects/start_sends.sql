-- A worker's whole round in one commit: settles p_finished (see settle_effects), then claims what it can start at
-- once and marks that as sending. p_channels is an array of {id, in_flight, from}; "from" only spares the scan the
-- dead index entries before it, and the worker drops it whenever a whole scan is affordable. Those of p_others that
-- have work are asked too, as having nothing under way.
-- It claims up to p_large effects whose message may be large, and one more for each channel with nothing under way.
-- p_room is how many more sends the worker has sockets for. The last p_reserve are for channels with nothing under way.
-- Returns three sorts of row: an effect to send; a channel without an effect, which has more in wait_ms and none before
-- due_at, and is held if that is due already; and, alone and all null, word that p_generation is outdated.
create or replace function signalbox.start_sends(p_worker text, p_generation bigint, p_channels jsonb, p_finished jsonb,
                                                 p_large integer default 16, p_others integer[] default null,
                                                 p_room integer default 100000, p_reserve integer default 0)
returns table (channel_id integer, effect_id bigint, token bigint, due_at timestamptz, wait_ms integer, held boolean,
               effect_key text, event_id uuid, type text, happened_at timestamptz, payload jsonb, metadata jsonb,
               data jsonb, template text, message text, members jsonb, pinned_settings jsonb, is_call boolean)
language plpgsql volatile set lock_timeout = '1s' as $$
#variable_conflict use_column
declare
    v_now     timestamptz;
    v_channel record;
    v_slots   integer;
    v_started integer;
    v_due_at  timestamptz;
    v_open_at timestamptz;
    v_rows    tid[];
    v_large   integer;
begin
    perform signalbox.lock_sender(p_worker), signalbox.require_durable_commit(), signalbox.note_clock();
    if p_finished is not null then
        perform signalbox.settle_effects(p_worker, p_finished);
    end if;
    if p_generation <> (select generation from signalbox.catalog) then
        return next;
        return;
    end if;

    if not signalbox.may_send() then
        return;
    end if;

    perform signalbox.release_in_order();
    v_now := signalbox.now();
    for v_channel in
        select p.id, p.version_id, p.lease, p.idempotent_for, asked.in_flight, p.delivers_into_database, coalesce(asked."from", '-infinity') as due_from,
               p.send_spacing is not null or s.paused_at is not null or s.next_send_at > v_now as is_paced,
               -- A channel in trouble has no more under way than it has failures left before its pause.
               least(least(p.concurrency, case when s.failures_in_row > 0 and p.pause_after is not null
                                               then greatest(p.pause_after - s.failures_in_row, 1) end) - asked.in_flight,
                     -- In halves, so that one is recorded while the other is on the wire.
                     greatest((p.concurrency + 1) / 2, 32)) as slots
        from (select * from jsonb_to_recordset(p_channels) c(id integer, in_flight integer, "from" timestamptz)
              union all
              select id, 0, null from signalbox.channels_with_work() id where p_others is not null and id = any (p_others)) asked
        join signalbox.channel_policies p on p.id = asked.id
        join signalbox.channel_states s on s.channel_id = asked.id
        -- The generation again, in the snapshot that reads the policy: apply may just have changed a channel's kind.
        where (s.paused_at is null and s.probe_at is null or s.trial_at is not null)
          and p_generation = (select generation from signalbox.catalog)
        -- When there is not room for all, they take turns.
        order by asked.in_flight, random()
    loop
        continue when v_channel.slots <= 0;
        v_slots := least(v_channel.slots, greatest(p_room - p_reserve, (v_channel.in_flight = 0 and p_room > 0)::integer));
        v_due_at := signalbox.next_effect_due(v_channel.id, v_channel.due_from);
        continue when v_due_at is null or not signalbox.try_use_channel(v_channel.id);
        v_open_at := null;
        v_started := 0;
        if v_channel.is_paced and v_slots > 0 then
            select * into v_slots, v_open_at from signalbox.take_send_turns(v_channel.id, v_slots, v_now);
        end if;

        if v_slots > 0 then
            select array_agg(ctid), max(large_so_far) into v_rows, v_large
            from (select ctid, count(*) filter (where is_large) over (order by due_at, id rows unbounded preceding) as large_so_far
                  from (select ctid, id, due_at, digest_size is not null or signalbox.is_large(data) or signalbox.is_large(message)
                               or (select signalbox.is_large(payload) or signalbox.is_large(metadata)
                                   from signalbox.event_log where id = event_id)
                               or event_id is null and (select signalbox.is_large(x.input) or signalbox.is_large(x.metadata)
                                                        from signalbox.execution_log x where x.id = execution_id) as is_large
                        from signalbox.effect_ledger
                        where channel_id = v_channel.id and status = 'pending' and owner is null
                          and due_at between v_due_at and v_now
                          and (unclear_since < v_now - v_channel.idempotent_for or expires_at <= v_now) is not true
                        order by due_at, id limit v_slots for no key update skip locked) due) counted
            where large_so_far <= greatest(p_large, (v_channel.in_flight = 0)::integer);
            p_large := p_large - coalesce(v_large, 0);

            return query
            with claimed as (
                update signalbox.effect_ledger f
                set owner = p_worker, lease_until = v_now + v_channel.lease,
                    token = greatest(f.token + 1, (select nextval('signalbox.fencing_tokens'))),
                    sending_at = case when not v_channel.delivers_into_database then v_now end,
                    attempts = f.attempts + (not v_channel.delivers_into_database)::integer, version_id = v_channel.version_id,
                    body_version_id = coalesce(case when f.unclear_since is not null then f.body_version_id end, v_channel.version_id)
                where f.ctid = any (v_rows)
                returning f.id, f.token, f.due_at, f.body_version_id, f.is_call
            )
            select v_channel.id, c.id, c.token, c.due_at, null::integer, null::boolean, m.effect_key::text, m.event_id, m.type::text,
                   m.happened_at, m.payload, m.metadata, m.data, m.template, m.message, m.members,
                   case when c.body_version_id <> v_channel.version_id then signalbox.settings_of_send(v_channel.version_id, c.body_version_id) end,
                   c.is_call
            from claimed c
            cross join lateral (select * from signalbox.effect_contents where id = c.id offset 0) m
            order by c.due_at, c.id;
            get diagnostics v_started = row_count;
            p_room := p_room - v_started;
        end if;
        continue when v_started = v_channel.slots;

        v_due_at := signalbox.next_effect_due(v_channel.id, v_channel.due_from);
        if v_due_at is not null then
            return query
            select v_channel.id, null::bigint, null::bigint, least(v_due_at, v_now),
                   ceil(date_part('epoch', least(greatest(v_due_at, v_open_at, v_now + case when p_large > 0 and p_room > p_reserve then interval '2 ms' else '50 ms' end) - v_now, interval '1 minute')) * 1000)::integer,
                   v_due_at <= v_now and (select paused_at is null from signalbox.channel_states where channel_id = v_channel.id),
                   null::text, null::uuid, null::text, null::timestamptz, null::jsonb, null::jsonb, null::jsonb, null::text, null::text,
                   null::jsonb, null::jsonb, null::boolean;
        end if;
    end loop;
end
$$;
