-- Turns a running execution into a wait for the earliest of several events. p_choices is an array of {event, filter}.
create or replace function signalbox.begin_choice(
    p_execution_id uuid, p_token bigint, p_step text, p_choices jsonb, p_timeout interval, p_only_later boolean)
returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_first signalbox.event_subscriptions;
    v_ids   bigint[];
begin
    perform signalbox.check_emit(choice ->> 'event', choice -> 'filter', null, null), signalbox.require_listed(p_execution_id, choice ->> 'event')
    from jsonb_array_elements(p_choices) choice;
    perform signalbox.begin_wait(p_execution_id, p_token, p_step, p_choices -> 0 ->> 'event', p_choices -> 0 -> 'filter', p_timeout, p_only_later);
    select * into v_first from signalbox.event_subscriptions where execution_id = p_execution_id and branch = 0;
    v_ids := v_first.id || array(select nextval(pg_get_serial_sequence('signalbox.event_subscriptions', 'id'))
                                 from generate_series(2, jsonb_array_length(p_choices)));

    update signalbox.event_subscriptions set group_ids = v_ids where id = v_first.id;
    insert into signalbox.event_subscriptions (id, created_at, kind, event_name, filter, shape_id, probes, predicate, task_id, queue,
                                               execution_id, step, origin_seq, since_seq, deadline, taken, branch, group_ids)
    overriding system value
    select v_ids[c.n], v_first.created_at, 'wait', c.choice ->> 'event', c.choice -> 'filter', f.shape_id, f.probes, f.predicate,
           v_first.task_id, v_first.queue, p_execution_id, p_step, v_first.origin_seq, v_first.since_seq, v_first.deadline,
           v_first.taken, c.n - 1, v_ids
    from (select * from jsonb_array_elements(p_choices) with ordinality c(choice, n) where n > 1) c,
         signalbox.compile_filter(c.choice ->> 'event', c.choice -> 'filter') f;
    insert into signalbox.new_waits select unnest(v_ids[2:]);
end
$$;
