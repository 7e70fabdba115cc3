-- Emits an event and records the step in one transaction, so that no retry emits it again. The event
-- gets the execution's metadata, with p_metadata laid over it. Returns the event's id as JSON.
create or replace function signalbox.emit_step(
    p_execution_id uuid, p_token bigint, p_step text, p_name text, p_payload jsonb, p_dedupe_key text, p_metadata jsonb)
returns jsonb
language plpgsql volatile set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan
set lock_timeout = '1s' as $$
declare
    c_max_depth  constant integer := 16;
    c_max_events constant integer := 10000;
    v_done       jsonb;
    v_execution  record;
    v_events     integer;
    v_id         uuid;
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    v_done := signalbox.step_result(p_execution_id, p_step);
    if v_done is not null then
        return v_done;
    end if;

    select x.depth, x.engine_born, coalesce(x.metadata, e.metadata) as metadata, coalesce(e.root_id, x.event_id, x.id) as root_id
    into v_execution
    from signalbox.execution_log x
    left join lateral (select metadata, root_id from signalbox.event_log where id = x.event_id offset 0) e on true
    where x.id = p_execution_id;
    if v_execution.depth >= c_max_depth then
        raise '% was not emitted: this execution is at the end of a chain of % that each emitted the next one''s event, which is the limit. Do the workflows trigger each other in a circle?',
            p_name, c_max_depth using errcode = 'SB400';
    end if;

    -- Any transaction may hold the key, for as long as it likes.
    perform set_config('lock_timeout', '20ms', true);
    v_id := signalbox.store_event(
        p_name, p_payload, null, p_dedupe_key, coalesce(v_execution.metadata || p_metadata, v_execution.metadata, p_metadata),
        v_execution.depth + 1, v_execution.engine_born, v_execution.root_id);
    perform set_config('lock_timeout', '1s', true);

    -- What the root's own executions emit is bounded by their code, and costs no count.
    if v_execution.depth > 0 then
        insert into signalbox.fan_outs as f values (v_execution.root_id, signalbox.now(), 1)
        on conflict (root_id) do update set counted_at = excluded.counted_at, events = f.events + 1
        returning events into v_events;
        if v_events > c_max_events then
            raise '% was not emitted: % events have followed from %, which is the limit. Do the workflows trigger each other in a circle?',
                p_name, c_max_events, v_execution.root_id using errcode = 'SB413';
        end if;
    end if;
    return signalbox.record_step(p_execution_id, p_token, p_step, 'emit', to_jsonb(v_id));
end
$$;
