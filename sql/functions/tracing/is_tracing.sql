-- Whether some worker exports spans. It goes by the real clock, as a worker's life does.
create or replace function signalbox.is_tracing() returns boolean
language plpgsql stable as $$
begin
    return (select until > statement_timestamp() from signalbox.tracing where is_the_row) is true;
end
$$;
