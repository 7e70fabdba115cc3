-- What an open step has come to by p_now, or null while it goes on. A wait has no answer: whatever ends it records it.
create or replace function signalbox.answer_of(o signalbox.open_steps, p_now timestamptz) returns jsonb
language plpgsql stable as $$
begin
    return coalesce(o.last_answer, case o.kind
        when 'call' then signalbox.call_answer(o, (o.due_at <= p_now) is true)
        when 'invoke' then signalbox.child_answer(o, (o.due_at <= p_now) is true)
        when 'sleep' then case when o.due_at <= p_now and signalbox.next_opening(p_now, o.calendar) = p_now then '{}'::jsonb end end);
end
$$;
