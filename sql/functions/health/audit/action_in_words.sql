-- What an audited action did to p_count things, and with which result: "marked 4 deliveries on hook as delivered".
create or replace function signalbox.action_in_words(p_action text, p_subject text, p_detail jsonb, p_count bigint) returns text
language plpgsql immutable as $$
declare
    v_deliveries text := concat(signalbox.counted(p_count, 'delivery', 'deliveries'), ' on ' || signalbox.list_in_words(p_detail -> 'channels'));
    v_names      text := signalbox.list_in_words(p_detail -> 'names');
    v_executions text := concat(signalbox.counted(p_count, 'execution', 'executions'), ' of ' || v_names);
    v_events     text := concat(signalbox.counted(p_count, 'event', 'events'), ' named ' || v_names);
begin
    return case
        when p_action in ('resolve', 'reconcile', 'verify', 'receipt') then
            format(case p_detail ->> 'as' when 'delivered' then 'marked %s as delivered' when 'resend' then 'had %s sent again'
                                          else 'discarded %s' end, v_deliveries)
            || case p_action when 'reconcile' then concat(', going by the log', ' ' || (p_detail ->> 'source')) else '' end
        when p_action = 'replay' then
            concat('replayed ', v_events, ' to ' || (p_detail ->> 'channel'), ': ' || (
                select coalesce(string_agg(value || ' ' || replace(key, '_', ' '), ', ' order by key), 'nothing listens')
                from jsonb_each_text(p_detail -> 'outcomes') having p_detail -> 'outcomes' is not null),
                ' (' || (select string_agg(count || ' ' || reason, ', ' order by count desc, reason)
                         from (select split_part(reason, ':', 1) as reason, sum(count) as count
                               from jsonb_to_recordset(p_detail -> 'report') line(reason text, count bigint)
                               where reason is not null group by 1) reasons) || ')')
        when p_action = 'erase' then
            case when p_detail ? 'field' then format('erased the field %s of %s', p_subject, v_events)
                 else format('erased all about one %s: %s', p_subject, v_events) end
        when p_action = 'apply definitions' then
            concat('applied ', p_subject, ': ' || coalesce(signalbox.list_in_words((
                select jsonb_agg(case jsonb_typeof(change) when 'string' then coalesce('{"+": "add", "~": "change", "-": "remove"}'::jsonb ->> left(change #>> '{}', 1)
                                                                           || substr(change #>> '{}', 2), change #>> '{}')
                                 else concat_ws(' ', change ->> 'action', change ->> 'kind', change ->> 'name') end)
                from jsonb_array_elements(case jsonb_typeof(p_detail -> 'changes') when 'array' then p_detail -> 'changes' end) change)),
                case when p_detail -> 'changes' = '[]' and not starts_with(p_subject, 'rollback') then 'no change' end))
        else case p_action
            when 'discard_effects' then 'discarded ' || v_deliveries
            when 'retry_effects' then 'retried ' || v_deliveries
            when 'redeliver' then 'redelivered ' || v_deliveries
            when 'reopen' then 'reopened ' || v_deliveries
            when 'retry execution' then concat('retried ', v_executions, ' from the step ' || (p_detail ->> 'from'),
                                                case when p_detail -> 'latest' = 'true' then ' on today''s version' end)
            when 'move execution' then format('moved %s to today''s version', v_executions)
            when 'cancel execution' then 'cancelled ' || v_executions
            when 'time out wait' then 'timed out the waits of ' || v_executions
            when 'resume wait' then format('resumed the step %s of an execution with an event', p_detail ->> 'step')
            when 'retry dispatch' then 'retried the dispatch of ' || v_events
            when 'discard event' then 'discarded ' || v_events
            when 'acknowledge' then concat('acknowledged ', coalesce(signalbox.list_in_words(p_detail -> 'causes'), p_subject))
            when 'discard_quarantined' then format('discarded %s from the quarantine', signalbox.counted(p_count, 'delivery', 'deliveries'))
            when 'admit_quarantined' then format('admitted %s, which gave %s', p_subject, v_events)
            when 'adopt' then concat('adopted the database ', p_subject,
                                     ', which made ' || signalbox.counted(nullif((p_detail ->> 'ambiguous')::numeric, 0), 'delivery', 'deliveries') || ' ambiguous')
            else format(coalesce('{"pause_channel": "paused the channel %s", "resume_channel": "resumed the channel %s",
                "mute_channel": "muted the channel %s", "unmute_channel": "unmuted the channel %s",
                "send_test_message": "sent a test message to %s", "pause queue": "paused the queue %s", "resume queue": "resumed the queue %s",
                "pause schedule": "paused the schedule %s", "resume schedule": "resumed the schedule %s", "run schedule": "ran the schedule %s",
                "set schedule": "set the schedule %s", "remove schedule": "removed the schedule %s",
                "invoke task": "invoked %s", "remove task": "removed the task %s", "run maintenance": "ran maintenance on %s",
                "stop maintenance": "stopped maintenance on %s", "reclaim_leases": "reclaimed the leases of %s",
                "doubt_pending_effects": "made %s ambiguous", "mark_read": "marked %s as read", "mark_unread": "marked %s as unread",
                "confirm failover": "confirmed that the failover of %s lost nothing"}'::jsonb ->> p_action, p_action || ' %s'), p_subject)
        end end;
end
$$;
