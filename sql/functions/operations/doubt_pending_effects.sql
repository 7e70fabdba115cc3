-- For a database that has gone back in time, by a restore or a failover to an asynchronous standby. What is pending
-- in it may have been sent since, so it becomes ambiguous, except in the inbox, which went back too, and on
-- idempotent channels. Every feed cursor becomes stale, as its position would be given out again.
-- Refuses unless every channel is paused and the queues have caught up. Returns how many effects it changed.
create or replace function signalbox.doubt_pending_effects(p_note text, p_by text default null) returns bigint
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    c_leap    constant bigint := 1000000000;
    v_running text;
    v_count   bigint;
begin
    select string_agg(c.name, ', ' order by c.name) into v_running
    from signalbox.channels c join signalbox.channel_states s on s.channel_id = c.id
    where not c.removed and s.paused_by is null;
    if v_running is not null then
        raise 'pause every channel first; not paused by an operator: %', v_running using errcode = 'SB409';
    end if;
    -- Younger work has come in since the restore.
    if exists (select from signalbox.internal_queue where emitted_at < signalbox.now() - interval '10 seconds')
       or exists (select from signalbox.jobs where run_at < signalbox.now() - interval '10 seconds') then
        raise 'events or executions are still queued, and would send what may have been sent: resume any paused queue and let a worker drain them'
            using errcode = 'SB409';
    end if;

    update signalbox.effect_ledger f set ever_unclear = true, unclear_since = least(unclear_since, due_at, signalbox.now())
    from signalbox.channels c
    where c.id = f.channel_id and f.channel_id > 0 and f.status = 'pending' and f.digest_id is null and c.settings @> '{"idempotent": true}';
    update signalbox.effect_ledger f
    set status = 'ambiguous', ever_unclear = true, due_at = least(due_at, case when digest_id is null then signalbox.now() end),
        owner = null, lease_until = null, settled_at = signalbox.now(), token = token + 1,
        reason = 'it was pending when the database went back in time, and may have been sent since'
    from signalbox.channels c
    where c.id = f.channel_id and f.channel_id > 0 and f.status = 'pending' and c.kind <> 'in_app'
      and not c.settings @> '{"idempotent": true}';
    get diagnostics v_count = row_count;

    with moved as (
        insert into signalbox.feed_heads as h select id, c_leap from signalbox.channels where kind = 'websocket'
        on conflict (channel_id) do update set head = h.head + c_leap
        returning *
    )
    insert into signalbox.feed_tails select * from moved on conflict (channel_id) do update set removed_to = excluded.removed_to;

    perform signalbox.audit(p_by, 'doubt_pending_effects', v_count || ' effects', p_note);
    return v_count;
end
$$;
