-- An execution that is retried ends more than once, and has a span for each time.
create or replace function signalbox.execution_span_id(p_execution_id uuid, p_at timestamptz) returns text
language plpgsql stable as $$
begin
    return signalbox.span_id('execution', p_execution_id::text, (
        select count(*)::text from signalbox.execution_retries where execution_id = p_execution_id and retried_at <= p_at and not is_move));
end
$$;
