-- Queues an effect and records the step in one transaction. Returns the effect key as JSON.
-- A channel's former name works too: an execution keeps the workflow version that it started with.
create or replace function signalbox.deliver_step(
    p_execution_id uuid, p_token bigint, p_step text, p_channel text, p_message text, p_data jsonb)
returns jsonb
language plpgsql volatile set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan
set lock_timeout = '1s' as $$
declare
    v_now     timestamptz := signalbox.now();
    v_done    jsonb;
    v_channel signalbox.channels;
    v_key     text;
    v_muted   text;
    v_order_key text;
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    v_done := signalbox.step_result(p_execution_id, p_step);
    if v_done is not null then
        return v_done;
    end if;

    -- The lock makes an `apply` that removes the channel wait, and then see this effect.
    select * into v_channel from signalbox.channels
    where (name = p_channel or p_channel = any (former_names)) and not removed for share;
    if not found then
        raise 'there is no channel "%" (defined: %)', left(p_channel, 80),
            coalesce((select string_agg(name, ', ' order by name) from signalbox.channels where not removed), 'none')
            using errcode = 'SB404';
    end if;
    perform signalbox.check_payload(p_data, 'the data'), signalbox.check_payload(to_jsonb(p_message), 'the message');

    if v_channel.settings ? 'order_by' or exists (select from signalbox.live_mutes where channel_id = v_channel.id) then
        select signalbox.mute_reason(v_channel.id, e.name, e.payload),
               signalbox.filled_key(v_channel.settings ->> 'order_by', jsonb_build_object(
                   'data', coalesce(p_data, e.payload, x.input),
                   'event', case when e.id is not null then signalbox.event_scope(e)
                                 else jsonb_build_object('payload', x.input, 'metadata', x.metadata) end))
        into v_muted, v_order_key
        from signalbox.execution_log x left join signalbox.event_log e on e.id = x.event_id where x.id = p_execution_id;
    end if;

    insert into signalbox.effect_ledger (created_at, due_at, channel_id, engine_born, event_id, execution_id, effect_key, step,
                                         message, data, order_key, expires_at, status, settled_at, settled_by, reason)
    select v_now, case when v_order_key is null or v_muted is not null then v_now else 'infinity' end,
           v_channel.id, x.engine_born, x.event_id, x.id,
           format('%s:%s:%s/%s', coalesce(x.event_id, x.id), v_channel.name, t.name, p_step), p_step, p_message, p_data,
           v_order_key, v_now + (v_channel.settings ->> 'expires')::interval,
           case when v_muted is null then 'pending' else 'discarded' end, case when v_muted is not null then v_now end,
           case when v_muted is not null then 'mute' end, v_muted
    from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id
    where x.id = p_execution_id
    returning effect_key into v_key;
    perform signalbox.wake_workers();
    return signalbox.record_step(p_execution_id, p_token, p_step, 'deliver', to_jsonb(v_key));
end
$$;
