-- Files ambiguous and failed effects, but no failure that a workflow handles.
-- The cause is the last reply, if that is what ended them, and else their reason.
create or replace function signalbox.add_failed_effects(p_ids bigint[]) returns void
language sql volatile as $$
    select signalbox.add_failures(array(
        select jsonb_populate_record(null::signalbox.open_failures, jsonb_build_object(
            'at', coalesce(f.settled_at, f.created_at), 'effect_id', f.id, 'subject_id', f.channel_id, 'kind', f.status, 'code', a.code,
            'cause', case when a.code is null then signalbox.mask(coalesce(f.reason, 'no reason is recorded'))
                          else concat_ws(': ', 'answered ' || a.code, nullif(signalbox.mask(a.reply), '')) end))
        from unnest(p_ids) wanted
        cross join lateral (select * from signalbox.ledger_rows where id = wanted offset 0) f
        left join lateral (select * from signalbox.effect_attempts where effect_id = coalesce(f.digest_id, f.id) and not late order by token desc limit 1) a
               on right(f.reason, length(a.error)) = a.error
        where f.status <> 'failed' or (select failure_is_handled from signalbox.calls where effect_id = f.id) is not true))
$$;
