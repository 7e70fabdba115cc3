-- Takes data out of executions. What the engine itself wrote into the results of steps, such as ids, stays.
create or replace function signalbox.erase_from_executions(p_erasures signalbox.erasure[]) returns void
language plpgsql volatile as $$
begin
    update signalbox.execution_log x
    set input = signalbox.erased_json(x.input, e), metadata = case when not e.is_whole then signalbox.erased_json(x.metadata, e) end,
        dedupe_key = signalbox.erased_text(x.dedupe_key, e), is_erased = x.is_erased or e.is_whole
    from unnest(p_erasures) e where x.id = any (array[e.execution_id]);
    update signalbox.execution_outcomes o
    set result = signalbox.erased_json(o.result, e),
        error = case when o.error like '%its data was erased' then o.error else signalbox.erased_text(o.error, e) end
    from unnest(p_erasures) e where o.execution_id = any (array[e.execution_id]);
    update signalbox.execution_steps s
    set result = case when e.is_whole and s.kind in ('loop', 'call', 'invoke') and jsonb_typeof(s.result) = 'object'
                      then (select coalesce(jsonb_object_agg(key, value), '{}') from jsonb_each(s.result)
                            where key in ('round', 'done', 'status', 'code', 'effect_key', 'id'))
                      else signalbox.erased_json(s.result, e) end
    from unnest(p_erasures) e where s.execution_id = any (array[e.execution_id]) and s.result is not null and s.kind not in ('emit', 'deliver');
    update signalbox.open_steps s
    set last_answer = case when e.is_whole then s.last_answer - '{reply,result,error}'::text[] else signalbox.erased_json(s.last_answer, e) end
    from unnest(p_erasures) e where s.execution_id = any (array[e.execution_id]) and s.last_answer is not null;
    update signalbox.round_results r set result = signalbox.erased_json(r.result, e)
    from unnest(p_erasures) e where r.execution_id = any (array[e.execution_id]);
    update signalbox.handled_failures h set error = signalbox.erased_text(h.error, e)
    from unnest(p_erasures) e where h.execution_id = any (array[e.execution_id]);
    update signalbox.execution_errors r set error = signalbox.erased_text(r.error, e)
    from unnest(p_erasures) e where r.execution_id = any (array[e.execution_id]);
    update signalbox.execution_retries r set note = signalbox.erased_text(r.note, e)
    from unnest(p_erasures) e where r.execution_id = any (array[e.execution_id]);
    update signalbox.execution_notes n set reason = signalbox.erased_text(n.reason, e)
    from unnest(p_erasures) e where n.execution_id = e.execution_id;
    update signalbox.open_failures f set cause = signalbox.erased_text(f.cause, e)
    from unnest(p_erasures) e where f.execution_id = any (array[e.execution_id]);
    update signalbox.calls c set reply = signalbox.erased_document(c.reply, e), problem = signalbox.erased_text(c.problem, e),
        given_reply = signalbox.erased_json(c.given_reply, e)
    from unnest(p_erasures) e where c.execution_id = any (array[e.execution_id]);

    -- A wait for what is erased can only time out.
    with blinded as (
        update signalbox.event_subscriptions s set filter = signalbox.erased_json(s.filter, e), predicate = 'strict false'
        from unnest(p_erasures) e where s.execution_id = any (array[e.execution_id]) and signalbox.erased_json(s.filter, e) <> s.filter
        returning s.id
    )
    delete from signalbox.wait_ranges where subscription_id = any (array(select id from blinded));
end
$$;
