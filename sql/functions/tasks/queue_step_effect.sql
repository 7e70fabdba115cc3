-- Queues the effect of a deliver or call step, and returns its key.
-- A channel's former name works too: an execution keeps the workflow version that it started with.
create or replace function signalbox.queue_step_effect(
    p_execution_id uuid, p_step text, p_channel text, p_message text, p_data jsonb, p_is_call boolean)
returns text
language plpgsql volatile as $$
declare
    v_now       timestamptz := signalbox.now();
    v_channel   signalbox.channels;
    v_scope     jsonb;
    v_muted     text;
    v_order_key text;
    v_key       text;
begin
    -- The lock makes an `apply` that removes the channel wait, and then see this effect.
    select * into v_channel from signalbox.channels
    where (name = p_channel or p_channel = any (former_names)) and not removed for share;
    if not found then
        raise 'there is no channel "%" (defined: %)', left(p_channel, 80),
            coalesce((select string_agg(name, ', ' order by name) from signalbox.channels where not removed), 'none')
            using errcode = 'SB404';
    elsif p_is_call and v_channel.kind <> 'webhook' then
        raise 'only a webhook channel can be called, and % is of the kind %', p_channel, v_channel.kind using errcode = 'SB400';
    end if;
    perform signalbox.check_payload(p_data, 'the data'), signalbox.check_payload(to_jsonb(p_message), 'the message');

    if v_channel.settings ? 'order_by' or exists (select from signalbox.live_mutes where channel_id = v_channel.id) then
        select signalbox.execution_scope(x) into v_scope from signalbox.execution_log x where id = p_execution_id;
        v_muted := signalbox.mute_reason(v_channel.id, v_scope #>> '{event,name}', v_scope #> '{event,payload}');
        v_order_key := signalbox.filled_key(v_channel.settings ->> 'order_by',
                                            v_scope || jsonb_build_object('data', coalesce(p_data, v_scope #> '{event,payload}')));
    end if;

    insert into signalbox.effect_ledger (created_at, due_at, channel_id, engine_born, event_id, execution_id, effect_key, step,
                                         message, data, is_call, order_key, expires_at, status, settled_at, settled_by, reason)
    select v_now, case when v_order_key is null or v_muted is not null then v_now else 'infinity' end,
           v_channel.id, x.engine_born, x.event_id, x.id,
           format('%s:%s:%s/%s', coalesce(x.event_id, x.id), v_channel.name, t.name, p_step), p_step, p_message, p_data, p_is_call,
           v_order_key, v_now + (v_channel.settings ->> 'expires')::interval,
           case when v_muted is null then 'pending' else 'discarded' end, case when v_muted is not null then v_now end,
           case when v_muted is not null then 'mute' end, v_muted
    from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id
    where x.id = p_execution_id
    returning effect_key into v_key;
    perform signalbox.wake_workers();
    return v_key;
end
$$;
